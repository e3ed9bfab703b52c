package dev.headwater.server.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.inspect.Nodes;
import dev.headwater.inspect.TemplateLanguage;
import dev.headwater.secret.Secrets;
import dev.headwater.server.oauth.TokenRequest.Encoding;
import dev.headwater.value.Values;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The flow that advanced_auth spells out, with the variables and defaults of Airbyte's platform.
 *
 * @param standard what the authenticator says, if the stream has an OAuthAuthenticator
 * @param secrets those of the config
 */
record DeclaredSteps(
    AdvancedAuth spec,
    Node steps,
    @Nullable StandardSteps standard,
    Map<String, @Nullable Object> config,
    Secrets secrets)
    implements Steps {
  private static final int MAX_STATE_LENGTH = 1_024;

  @Override
  public String nameOf(Parameter parameter) {
    return Objects.toString(steps.valueAt(parameter + "_key"), parameter.usualName());
  }

  @Override
  public String credential(Parameter parameter) {
    String declared = spec.credential(nameOf(parameter), parameter.toString(), config);
    if (!declared.isEmpty()) {
      return declared;
    }
    return standard == null
        ? AdvancedAuth.usualCredential(parameter.toString(), config)
        : standard.credential(parameter);
  }

  @Override
  public String scope() {
    return Stream.of(joined("scopes"), joined("scope"))
        .filter(scope -> !scope.isEmpty())
        .findFirst()
        .orElse(standard == null ? "" : standard.scope());
  }

  /** The longest that the provider takes, which is the hardest to guess. */
  @Override
  public int stateLength() {
    Map<String, @Nullable Object> limits = Values.objectOrEmpty(steps.valueAt("state"));
    if (!(limits.get("max") instanceof Long longest)) {
      return StandardSteps.STATE_LENGTH;
    } else if (longest < 1 || longest > MAX_STATE_LENGTH) {
      throw Failure.config(
          requireNonNullElse(steps.get("state"), steps).location(),
          "the state's \"max\" must be from 1 to " + MAX_STATE_LENGTH);
    }
    return longest.intValue();
  }

  boolean hasConsentUrl() {
    return steps.get("consent_url") != null;
  }

  /** The browser gets this, so it holds only the secrets that the flow declares as its inputs. */
  String consentUrl(Map<Parameter, String> values) {
    Map<String, @Nullable Object> shown =
        Maps.filterValues(config, value -> !secrets.occurIn(String.valueOf(value)));
    return render(steps.get("consent_url"), variables(values, shown)).strip();
  }

  @Override
  public TokenRequest tokenRequest(Map<Parameter, String> values) {
    Map<String, String> variables = variables(values, config);
    Map<String, String> fields = renderPairs("access_token_params", variables);
    if (standard != null && steps.get("access_token_url") == null) {
      TokenRequest usual = standard.tokenRequest(values);
      return new TokenRequest(
          usual.url(),
          usual.headers(),
          fields.isEmpty() ? TokenRequest.usualFields(this, values, usual.headers()) : fields,
          usual.encoding());
    }
    String url = render(steps.get("access_token_url"), variables).strip();
    Map<String, String> headers = renderPairs("access_token_headers", variables);
    String type = TokenRequest.header(headers, "Content-Type");
    boolean json =
        fields.isEmpty() ? type.contains("json") : !type.startsWith(TokenRequest.FORM_TYPE);
    Map<Parameter, String> withoutCode = new HashMap<>(values);
    withoutCode.remove(Parameter.AUTH_CODE);
    Map<String, String> others = variables(withoutCode, config);
    // Steps that put the code nowhere cannot have meant that, so they get the usual fields.
    if (fields.isEmpty()
        && url.equals(render(steps.get("access_token_url"), others).strip())
        && headers.equals(renderPairs("access_token_headers", others))) {
      fields = TokenRequest.usualFields(this, values, headers);
    }
    return new TokenRequest(url, headers, fields, json ? Encoding.JSON : Encoding.FORM);
  }

  private Map<String, String> variables(
      Map<Parameter, String> values, Map<String, @Nullable Object> inputs) {
    Map<String, String> variables = new HashMap<>();
    inputs.forEach(
        (name, value) -> {
          if (value != null) {
            variables.put(name, value.toString());
          }
        });
    variables.putAll(spec.userInputs(config));
    variables.values().removeIf(credential(Parameter.CLIENT_SECRET)::equals);
    Values.objectOrEmpty(steps.value())
        .forEach(
            (name, value) -> {
              if (value instanceof String text) {
                variables.put(name, text);
              }
            });
    for (Parameter parameter : Parameter.values()) {
      addForms(variables, parameter.toString(), nameOf(parameter), values.get(parameter));
    }
    addForms(variables, "scopes", nameOf(Parameter.SCOPE), values.get(Parameter.SCOPE));
    String optional = joined("optional_scopes");
    if (!optional.isEmpty()) {
      addForms(variables, "optional_scopes", "optional_scopes", optional);
    }
    return variables;
  }

  /** A value goes by the provider's name for it, and by three names of the platform's. */
  private static void addForms(
      Map<String, String> variables, String stem, String name, @Nullable String given) {
    String value = requireNonNullElse(given, "");
    variables.put(name, value);
    variables.put(stem + "_key", name);
    variables.put(stem + "_value", value);
    variables.put(stem + "_param", name + "=" + URLEncoder.encode(value, UTF_8));
  }

  private String joined(String list) {
    String separator =
        switch (Objects.toString(steps.valueAt("scopes_join_strategy"), "")) {
          case "comma" -> ",";
          case "plus" -> "+";
          default -> " ";
        };
    return Nodes.itemsOf(steps.get(list)).stream()
        .map(item -> Nodes.textOf(requireNonNullElse(item.get("scope"), item)))
        .filter(scope -> !scope.isEmpty())
        .collect(Collectors.joining(separator));
  }

  private Map<String, String> renderPairs(String field, Map<String, String> variables) {
    Map<String, String> rendered = new LinkedHashMap<>();
    if (steps.get(field) instanceof Node.Mapping pairs) {
      pairs
          .entries()
          .forEach(
              (name, value) ->
                  rendered.put(
                      render(Node.of(name, value.location()), variables),
                      render(value, variables)));
    }
    return rendered;
  }

  private static String render(@Nullable Node template, Map<String, String> variables) {
    return template == null
        ? ""
        : TemplateLanguage.renderConsent(
            Objects.toString(template.value(), ""), template.location(), variables);
  }
}
