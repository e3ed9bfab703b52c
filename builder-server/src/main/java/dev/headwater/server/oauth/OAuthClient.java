package dev.headwater.server.oauth;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.inspect.TemplateLanguage;
import dev.headwater.server.api.ApiException;
import dev.headwater.value.FieldPath;
import dev.headwater.value.NestedValues;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a manifest and its config say about the OAuth application, and where its tokens go. */
final class OAuthClient {
  private static final Pattern CONFIG_PATH =
      Pattern.compile(
          "config((?:\\[['\"][^'\"]+['\"]]|\\.get\\(['\"][^'\"]+['\"][^)]*\\)|\\.\\w+)+)");
  private static final Pattern KEY =
      Pattern.compile("['\"]([^'\"]+)['\"][^)\\]]*|\\.(?!get\\()(\\w+)");

  private final Map<String, @Nullable Object> config;
  private final Map<String, @Nullable Object> authenticator;
  private final Map<String, @Nullable Object> advanced;
  private final Location location;

  OAuthClient(Node manifest, Map<String, @Nullable Object> config) {
    Node found =
        manifest.distinctNodes().stream()
            .filter(node -> "OAuthAuthenticator".equals(node.valueAt("type")))
            .findFirst()
            .orElse(null);
    this.config = config;
    this.authenticator = Values.objectOrEmpty(found == null ? null : found.value());
    this.advanced =
        Values.objectOrEmpty(
            at("advanced_auth/oauth_config_specification", manifest.valueAt("spec")));
    this.location = (found == null ? manifest : found).location();
    if (found == null && declared().isEmpty()) {
      throw ApiException.invalid(
          "The manifest does not use OAuth. Choose it as the authentication first.");
    }
    if (tokenPaths().isEmpty()) {
      throw Failure.config(
          location,
          "there is nowhere to store the refresh token; take it from an input, as in {{ config['refresh_token'] }}");
    }
  }

  /** The flow as the spec's advanced_auth declares it; empty if it does not. */
  Map<String, @Nullable Object> declared() {
    return Values.objectOrEmpty(advanced.get("oauth_connector_input_specification"));
  }

  Map<String, @Nullable Object> config() {
    return config;
  }

  String id() {
    String id = credential("client_id");
    if (id.isEmpty()) {
      throw ApiException.invalid("The client id is empty. Enter it among the test values first.");
    }
    return id;
  }

  String secret() {
    return credential("client_secret");
  }

  String tokenEndpoint() {
    return render(authenticator.get("token_refresh_endpoint"));
  }

  String scope() {
    Object listed =
        declared()
            .getOrDefault("scopes", declared().getOrDefault("scope", authenticator.get("scopes")));
    return listed instanceof String text
        ? text
        : Values.listOrEmpty(listed).stream()
            .map(
                item -> String.valueOf(item instanceof Map<?, ?> named ? named.get("scope") : item))
            .collect(
                Collectors.joining(
                    "comma".equals(declared().get("scopes_join_strategy")) ? "," : " "));
  }

  /** The headers of a refresh, which the token endpoint likely wants on the first call too. */
  Map<String, String> tokenHeaders() {
    Map<String, String> headers = new LinkedHashMap<>();
    Values.objectOrEmpty(authenticator.get("refresh_request_headers"))
        .forEach((name, value) -> headers.put(name, render(value)));
    return headers;
  }

  /** The tokens in a response, by their place in the config. */
  Map<List<String>, @Nullable Object> tokensIn(@Nullable Object response) {
    Map<List<String>, @Nullable Object> tokens = new LinkedHashMap<>();
    Map<String, List<String>> paths = tokenPaths();
    NestedValues.flatten(Values.objectOrEmpty(response))
        .forEach(
            (found, value) -> {
              List<String> path = paths.get(found.get(found.size() - 1));
              if (path != null && value != null) {
                tokens.putIfAbsent(path, value);
              }
            });
    String needed =
        paths.containsKey("refresh_token") ? "refresh_token" : paths.keySet().iterator().next();
    if (!tokens.containsKey(paths.get(needed))) {
      throw ApiException.invalid(
          "The provider's answer has no %s, only %s. Many providers give one only for a scope such as offline_access."
              .formatted(needed, Values.objectOrEmpty(response).keySet()));
    }
    return tokens;
  }

  private Map<String, List<String>> tokenPaths() {
    Map<String, List<String>> paths = new LinkedHashMap<>();
    Values.objectOrEmpty(at("complete_oauth_output_specification/properties", advanced))
        .forEach(
            (name, property) ->
                paths.put(name, pathOr(at("path_in_connector_config", property), name)));
    Matcher use = CONFIG_PATH.matcher(String.valueOf(authenticator.get("refresh_token")));
    if (authenticator.get("refresh_token_updater") instanceof Map<?, ?> updater) {
      paths.put(
          "refresh_token",
          pathOr(updater.get("refresh_token_config_path"), "credentials", "refresh_token"));
      paths.put(
          "access_token",
          pathOr(updater.get("access_token_config_path"), "credentials", "access_token"));
    } else if (use.find()) {
      paths.put(
          "refresh_token",
          KEY.matcher(use.group(1))
              .results()
              .map(key -> requireNonNullElse(key.group(1), key.group(2)))
              .toList());
    }
    return paths;
  }

  private String credential(String name) {
    String rendered = render(authenticator.get(name));
    Object property = at("complete_oauth_server_output_specification/properties/" + name, advanced);
    List<String> path = pathOr(at("path_in_connector_config", property), "credentials", name);
    return rendered.isEmpty() ? Objects.toString(FieldPath.of(path).first(config), "") : rendered;
  }

  private String render(@Nullable Object template) {

    try {
      return template == null
          ? ""
          : TemplateLanguage.render(
              template.toString(),
              location,
              config,
              Values.objectOrEmpty(authenticator.get("$parameters")));
    } catch (Failure broken) {
      // Its message could quote a secret.
      throw Failure.config(
          location, "a template of this authenticator fails; run a check to see why");
    }
  }

  private static List<String> pathOr(@Nullable Object given, String... usual) {
    List<String> path = Values.listOrEmpty(given).stream().map(String::valueOf).toList();
    return path.isEmpty() ? List.of(usual) : path;
  }

  private static @Nullable Object at(String path, @Nullable Object root) {
    return FieldPath.parse(path).first(root);
  }
}
