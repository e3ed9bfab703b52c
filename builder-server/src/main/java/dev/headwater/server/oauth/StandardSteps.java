package dev.headwater.server.oauth;

import dev.headwater.server.oauth.TokenRequest.Encoding;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;

/** The flow of RFC 6749, whose token request is written as the authenticator writes a refresh. */
record StandardSteps(Authenticator authenticator, AdvancedAuth spec) implements Steps {
  static final int STATE_LENGTH = 64;

  @Override
  public String nameOf(Parameter parameter) {
    return switch (parameter) {
      case CLIENT_ID, CLIENT_SECRET -> authenticator.text(parameter + "_name");
      default -> parameter.usualName();
    };
  }

  @Override
  public String credential(Parameter parameter) {
    String name = parameter.toString();
    return Objects.toString(
        StringUtils.firstNonEmpty(
            authenticator.credential(name),
            spec.credential(name, name, authenticator.config()),
            AdvancedAuth.usualCredential(name, authenticator.config())),
        "");
  }

  @Override
  public String scope() {
    return String.join(" ", authenticator.component().texts("scopes"));
  }

  @Override
  public int stateLength() {
    return STATE_LENGTH;
  }

  @Override
  public TokenRequest tokenRequest(Map<Parameter, String> values) {
    Map<String, String> headers = authenticator.headers();
    Encoding body =
        TokenRequest.header(headers, "Content-Type").contains("json")
            ? Encoding.JSON
            : Encoding.FORM;
    boolean inQuery = authenticator.component().isTrue("send_refresh_request_as_query_params");
    return new TokenRequest(
        authenticator.text("token_refresh_endpoint"),
        headers,
        TokenRequest.usualFields(this, values, headers),
        inQuery ? Encoding.QUERY : body);
  }
}
