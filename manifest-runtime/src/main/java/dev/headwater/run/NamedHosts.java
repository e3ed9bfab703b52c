package dev.headwater.run;

import dev.headwater.document.Node;
import dev.headwater.http.Urls;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.template.TemplateException;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * The hosts to which a manifest itself sends requests. Few reads ever ask, so they are found late.
 */
public final class NamedHosts {
  private static final List<String> URL_FIELDS =
      List.of("url", "url_base", "path", "token_refresh_endpoint");

  private final Node manifest;
  private final Config config;
  private final Clock clock;
  private @Nullable List<HttpUrl> urls;

  NamedHosts(Node manifest, Config config, Clock clock) {
    this.manifest = manifest;
    this.config = config;
    this.clock = clock;
  }

  public synchronized boolean include(HttpUrl link) {
    if (urls == null) {
      urls = collect();
    }
    return urls.stream().anyMatch(named -> Urls.isSameParty(named, link));
  }

  private List<HttpUrl> collect() {
    Scope scope =
        Scope.root(Clock.fixed(clock.instant(), ZoneOffset.UTC), warning -> {})
            .with("config", config);
    // No address under these keys is ever requested.
    return manifest.distinctNodes("spec", "metadata", "schemas").stream()
        .flatMap(node -> URL_FIELDS.stream().map(node::get))
        .filter(Node.Scalar.class::isInstance)
        .map(field -> HttpUrl.parse(knownStart(field, scope)))
        .filter(Objects::nonNull)
        .toList();
  }

  private static String knownStart(Node field, Scope scope) {
    Template template = new Template(String.valueOf(field.value()), field.location(), Map.of());
    try {
      return template.text(scope);
    } catch (TemplateException needsASlice) {
      String text = template.source().replaceFirst("(?s)\\{[{%].*", "");
      return text.substring(0, text.lastIndexOf('/') + 1);
    }
  }
}
