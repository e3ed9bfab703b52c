package dev.headwater.server.oauth;

import dev.headwater.document.Node;
import dev.headwater.inspect.Nodes;
import dev.headwater.server.api.ApiException;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The spec's advanced_auth: what a consent flow takes from the config, and what it puts there. */
record AdvancedAuth(@Nullable Node node) {
  static final AdvancedAuth NONE = new AdvancedAuth(null);

  private static final String SPECIFICATION = "/oauth_config_specification/";

  /**
   * A value that the flow yields.
   *
   * @param inAnswer its dotted path in the token endpoint's answer, or empty text
   */
  record Output(String name, List<String> inConfig, String inAnswer) {}

  /** The flow's URLs and names, or null if the spec leaves them to the platform's own code. */
  @Nullable Node steps() {
    Node steps = at(SPECIFICATION + "oauth_connector_input_specification");
    Node wrapped = steps == null ? null : steps.get("properties");
    Node found = wrapped == null ? steps : wrapped;
    return Nodes.entriesOf(found).isEmpty() ? null : found;
  }

  List<Output> outputs() {
    return properties("complete_oauth_output_specification").entrySet().stream()
        .map(
            output ->
                new Output(
                    output.getKey(),
                    placeOf(output.getValue(), List.of(output.getKey())),
                    String.join(".", texts(field(output.getValue(), "path_in_oauth_response")))))
        .toList();
  }

  /** The dotted paths that the steps ask to take from the answer. */
  List<String> extracted() {
    Node steps = steps();
    return steps == null ? List.of() : texts(steps.valueAt("extract_output"));
  }

  /** A manifest has one advanced_auth, which may be about another of its authenticators. */
  boolean serves(Authenticator authenticator) {
    List<List<String>> refresh = authenticator.refreshTokenPlaces();
    List<List<String>> wanted = refresh.isEmpty() ? authenticator.accessTokenPlaces() : refresh;
    return outputs().isEmpty()
        || wanted.isEmpty()
        || outputs().stream().anyMatch(output -> wanted.contains(output.inConfig()));
  }

  /**
   * The application's client_id or client_secret, from where the spec says that the config has it.
   * It is empty if the spec does not say so.
   *
   * @param key the provider's name for it, which the spec may use instead of the usual one
   */
  String credential(String key, String usual, Map<String, @Nullable Object> config) {
    Map<String, @Nullable Object> copied = properties("complete_oauth_server_output_specification");
    List<String> place = placeOf(copied.getOrDefault(key, copied.get(usual)), List.of());
    return place.isEmpty() ? "" : Objects.toString(FieldPath.of(place).first(config), "");
  }

  /** The same from the places where most configs have it. */
  static String usualCredential(String name, Map<String, @Nullable Object> config) {
    Object nested = FieldPath.of(List.of("credentials", name)).first(config);
    return Objects.toString(nested == null ? config.get(name) : nested, "");
  }

  /** The values that the flow asks the user for, such as a subdomain. */
  Map<String, String> userInputs(Map<String, @Nullable Object> config) {
    String schema = "oauth_user_input_from_connector_config_specification";
    List<String> required = texts(valueAt(SPECIFICATION + schema + "/required"));
    Map<String, String> inputs = new LinkedHashMap<>();
    properties(schema)
        .forEach(
            (name, property) -> {
              List<String> place = placeOf(property, List.of(name));
              Object given = FieldPath.of(place).first(config);
              Object value = given == null ? field(property, "default") : given;
              if (value != null) {
                inputs.put(name, value.toString());
              } else if (required.contains(name)) {
                throw ApiException.invalid(
                    "The consent flow needs the test value %s. Enter it first."
                        .formatted(String.join(".", place)));
              }
            });
    return inputs;
  }

  /** The value by which a config chooses this way to sign in, unless it has made a choice. */
  Map<List<String>, String> missingChoice(Map<String, @Nullable Object> config) {
    List<String> key = texts(valueAt("/predicate_key"));
    Object value = valueAt("/predicate_value");
    return key.isEmpty() || value == null || FieldPath.of(key).first(config) != null
        ? Map.of()
        : Map.of(key, value.toString());
  }

  private Map<String, @Nullable Object> properties(String schema) {
    return Values.objectOrEmpty(valueAt(SPECIFICATION + schema + "/properties"));
  }

  private @Nullable Node at(String pointer) {
    return node == null ? null : node.at(pointer);
  }

  private @Nullable Object valueAt(String pointer) {
    Node found = at(pointer);
    return found == null ? null : found.value();
  }

  private static List<String> placeOf(@Nullable Object property, List<String> otherwise) {
    List<String> place = texts(field(property, "path_in_connector_config"));
    return place.isEmpty() ? otherwise : place;
  }

  private static @Nullable Object field(@Nullable Object object, String name) {
    return Values.objectOrEmpty(object).get(name);
  }

  private static List<String> texts(@Nullable Object list) {
    return Values.listOrEmpty(list).stream().map(Python::str).toList();
  }
}
