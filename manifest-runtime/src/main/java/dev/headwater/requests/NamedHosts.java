package dev.headwater.requests;

import dev.headwater.document.Node;
import dev.headwater.http.Urls;
import dev.headwater.run.Run;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.template.TemplateException;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * The hosts to which a manifest itself sends requests. Few reads ever ask, so they are found late.
 */
public final class NamedHosts {
  private static final Set<String> URL_FIELDS =
      Set.of("url", "url_base", "path", "token_refresh_endpoint");
  private static final Set<String> NEVER_REQUESTED = Set.of("spec", "metadata", "schemas");

  private final Run run;
  private @Nullable Node unread;
  private final List<HttpUrl> urls = new ArrayList<>();

  private NamedHosts(Run run) {
    this.run = run;
  }

  public static NamedHosts of(Run run) {
    return run.shared(NamedHosts.class, NamedHosts.class, () -> new NamedHosts(run));
  }

  public synchronized void takeFrom(Node manifest) {
    unread = manifest;
  }

  synchronized boolean include(HttpUrl link) {
    if (unread != null) {
      Scope scope =
          Scope.root(Clock.fixed(run.now().toInstant(), ZoneOffset.UTC), warning -> {})
              .with("config", run.config());
      collect(unread, scope, Collections.newSetFromMap(new IdentityHashMap<>()));
      unread = null;
    }
    return urls.stream().anyMatch(named -> Urls.isSameParty(named, link));
  }

  private void collect(Node node, Scope scope, Set<Node> visited) {
    if (!visited.add(node)) {
      return;
    }
    if (node instanceof Node.Sequence sequence) {
      sequence.items().forEach(item -> collect(item, scope, visited));
    } else if (node instanceof Node.Mapping mapping) {
      mapping
          .entries()
          .forEach(
              (key, value) -> {
                if (URL_FIELDS.contains(key) && value instanceof Node.Scalar) {
                  add(
                      new Template(String.valueOf(value.value()), value.location(), Map.of()),
                      scope);
                } else if (!NEVER_REQUESTED.contains(key)) {
                  collect(value, scope, visited);
                }
              });
    }
  }

  private void add(Template template, Scope scope) {
    String text;
    try {
      text = template.text(scope);
    } catch (TemplateException needsASlice) {
      text = template.source().replaceFirst("(?s)\\{[{%].*", "");
      text = text.substring(0, text.lastIndexOf('/') + 1);
    }
    HttpUrl url = HttpUrl.parse(text);
    if (url != null) {
      urls.add(url);
    }
  }
}
