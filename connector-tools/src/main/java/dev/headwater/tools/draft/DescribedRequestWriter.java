package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.YamlObject.ofType;

import dev.headwater.tools.draft.plan.Credential;
import dev.headwater.tools.draft.plan.DescribedRequest;
import dev.headwater.tools.draft.plan.RequestPart;
import dev.headwater.tools.draft.plan.RequestPart.Input;
import dev.headwater.tools.draft.plan.RequestPart.ParentValue;
import dev.headwater.tools.draft.plan.RequestPart.Text;
import dev.headwater.tools.draft.plan.Slot;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes a described request into a stream. The first request sets what the streams share.
 *
 * @param parentValues gives the expression that reads a parent's value
 */
record DescribedRequestWriter(
    ManifestDraft manifest, StreamDraft stream, Function<ParentValue, String> parentValues) {
  static String inPartition(ParentValue value) {
    return "stream_partition"
        + "['parent_slice']".repeat(value.generation())
        + "['"
        + value.name()
        + "']";
  }

  void write(DescribedRequest request) {
    boolean isFirst = !manifest.requester.containsKey("url_base");
    share("url_base", templateOf(request.baseUrl()), isFirst);
    stream.requester.put(
        "path", request.path().stream().map(this::inPath).collect(Collectors.joining()));
    request.query().forEach((name, value) -> set(Slot.of(Slot.Place.QUERY, name), value));
    request.headers().forEach((name, value) -> set(Slot.of(Slot.Place.HEADER, name), value));
    if (!request.cookies().isEmpty()) {
      stream.headers.put(
          "Cookie",
          request.cookies().entrySet().stream()
              .map(pair -> YamlWriter.literal(pair.getKey()) + "=" + templateOf(pair.getValue()))
              .collect(Collectors.joining("; ")));
    }
    authenticate(request.credentials(), isFirst);
  }

  /** A requester has one authenticator, so further keys are plain headers and parameters. */
  private void authenticate(List<Credential> credentials, boolean isFirst) {
    YamlObject authenticator = null;
    for (Credential credential : credentials) {
      if (credential instanceof Credential.Certificate pair) {
        stream.requester.put(
            "client_certificate",
            ofType("ClientCertificate")
                .with("certificate", templateOf(pair.certificate()))
                .with("private_key", templateOf(pair.key())));
      } else if (authenticator == null) {
        authenticator = authenticatorOf(credential);
      } else if (credential instanceof Credential.ApiKey key) {
        (key.inHeader() ? stream.headers : stream.query)
            .put(YamlWriter.literal(key.name()), key.prefix() + templateOf(key.key()));
      }
    }
    if (authenticator != null) {
      share("authenticator", authenticator, isFirst);
    } else if (manifest.requester.containsKey("authenticator")) {
      stream.requester.put("authenticator", ofType("NoAuth"));
    }
  }

  private YamlObject authenticatorOf(Credential credential) {
    if (credential instanceof Credential.Bearer bearer) {
      return ofType("BearerAuthenticator").with("api_token", templateOf(bearer.token()));
    } else if (credential instanceof Credential.Basic basic) {
      return ofType("BasicHttpAuthenticator")
          .with("username", templateOf(basic.user()))
          .with("password", templateOf(basic.password()));
    } else if (credential instanceof Credential.ApiKey key) {
      String place = key.inHeader() ? "header" : "request_parameter";
      return ofType("ApiKeyAuthenticator")
          .with("api_token", key.prefix() + templateOf(key.key()))
          .with("inject_into", StreamDraft.requestOption(place, key.name()));
    }
    Credential.OAuth oauth = (Credential.OAuth) credential;
    Input refreshToken = oauth.refreshToken();
    return ofType("OAuthAuthenticator")
        .with("token_refresh_endpoint", YamlWriter.literal(oauth.tokenUrl()))
        .with("client_id", templateOf(oauth.clientId()))
        .with("client_secret", templateOf(oauth.clientSecret()))
        .with("refresh_token", refreshToken == null ? null : templateOf(refreshToken))
        .with("grant_type", refreshToken == null ? "client_credentials" : null)
        .with("scopes", scopesOf(oauth));
  }

  /** A refresh token keeps the scopes that it was given, and asking for others is refused. */
  private static @Nullable List<String> scopesOf(Credential.OAuth oauth) {
    return oauth.scopes().isEmpty() || oauth.refreshToken() != null
        ? null
        : oauth.scopes().stream().map(YamlWriter::literal).toList();
  }

  private void share(String key, Object value, boolean isFirst) {
    if (isFirst) {
      manifest.requester.put(key, value);
    } else if (!value.equals(manifest.requester.get(key))) {
      stream.requester.put(key, value);
    }
  }

  private void set(Slot slot, RequestPart value) {
    RequestEdits edits = new RequestEdits(stream);
    if (value instanceof Text constant) {
      edits.set(slot, constant.text());
    } else {
      edits.compute(slot, expressionOf(value));
    }
  }

  private String inPath(RequestPart part) {
    return part instanceof ParentValue value && value.isText()
        ? Expressions.template(expressionOf(part) + " | urlencode")
        : templateOf(part);
  }

  private String templateOf(RequestPart part) {
    return part instanceof Text constant
        ? YamlWriter.literal(constant.text())
        : Expressions.template(expressionOf(part));
  }

  private String expressionOf(RequestPart part) {
    if (part instanceof ParentValue value) {
      return parentValues.apply(value)
          + (value.step() == null ? "" : ".split('/')[" + value.step() + "]");
    }
    return "config['" + ((Input) part).name() + "']";
  }
}
