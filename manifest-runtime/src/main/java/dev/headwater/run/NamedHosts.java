package dev.headwater.run;

import dev.headwater.document.Node;
import dev.headwater.http.Urls;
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

/**
 * The hosts to which a manifest itself sends requests. Few reads ever ask, so they are found late.
 */
public final class NamedHosts {
  private static final Set<String> URL_FIELDS =
      Set.of("url", "url_base", "path", "token_refresh_endpoint");
  private static final Set<String> NEVER_REQUESTED = Set.of("spec", "metadata", "schemas");

  private final Node manifest;
  private final Config config;
  private final Clock clock;
  private final List<HttpUrl> urls = new ArrayList<>();
  private boolean collected;

  NamedHosts(Node manifest, Config config, Clock clock) {
    this.manifest = manifest;
    this.config = config;
    this.clock = clock;
  }

  public synchronized boolean include(HttpUrl link) {
    if (!collected) {
      Scope scope =
          Scope.root(Clock.fixed(clock.instant(), ZoneOffset.UTC), warning -> {})
              .with("config", config);
      collect(manifest, scope, Collections.newSetFromMap(new IdentityHashMap<>()));
      collected = true;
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
