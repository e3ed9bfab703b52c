package dev.headwater.server.oauth;

import dev.headwater.http.Request;
import dev.headwater.http.Urls;
import dev.headwater.server.api.ApiException;
import dev.headwater.value.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** The parts of the request that trades a code for tokens. */
record TokenRequest(
    String url, Map<String, String> headers, Map<String, String> fields, Encoding encoding) {
  static final String FORM_TYPE = "application/x-www-form-urlencoded";

  enum Encoding {
    FORM,
    JSON,
    QUERY
  }

  /** The fields of RFC 6749, without the client if a header already says who it is. */
  static Map<String, String> usualFields(
      Steps steps, Map<Parameter, String> values, Map<String, String> headers) {
    Map<String, String> fields = new LinkedHashMap<>(Map.of("grant_type", "authorization_code"));
    List<Parameter> sent =
        header(headers, "Authorization").isEmpty()
            ? List.of(
                Parameter.AUTH_CODE,
                Parameter.REDIRECT_URI,
                Parameter.CLIENT_ID,
                Parameter.CLIENT_SECRET)
            : List.of(Parameter.AUTH_CODE, Parameter.REDIRECT_URI);
    sent.forEach(name -> fields.put(steps.nameOf(name), values.getOrDefault(name, "")));
    return fields;
  }

  static String header(Map<String, String> headers, String name) {
    return headers.entrySet().stream()
        .filter(header -> header.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }

  TokenRequest with(String field, String value) {
    Map<String, String> more = new LinkedHashMap<>(fields);
    more.put(field, value);
    return new TokenRequest(url, headers, more, encoding);
  }

  Request build() {
    HttpUrl target = HttpUrl.parse(url);
    if (target == null) {
      throw ApiException.invalid("The token URL must be an http:// or https:// URL.");
    }
    return switch (encoding) {
      case FORM -> new Request("POST", target, headersFor(FORM_TYPE), form());
      case JSON -> new Request("POST", target, headersFor("application/json"), Json.print(fields));
      case QUERY -> {
        HttpUrl.Builder query = target.newBuilder();
        fields.forEach(query::addQueryParameter);
        yield new Request("POST", query.build(), headersFor(FORM_TYPE), "");
      }
    };
  }

  private String form() {
    return fields.entrySet().stream()
        .map(field -> Urls.encode(field.getKey()) + "=" + Urls.encode(field.getValue()))
        .collect(Collectors.joining("&"));
  }

  private Headers headersFor(String type) {
    Headers.Builder all =
        new Headers.Builder().set("Accept", "application/json").set("Content-Type", type);
    for (Map.Entry<String, String> header : headers.entrySet()) {
      try {
        all.set(header.getKey(), header.getValue().strip());
      } catch (IllegalArgumentException malformed) {
        // Its message would quote the value.
        throw ApiException.invalid(
            "The header \"" + header.getKey() + "\" holds a character that HTTP does not allow.");
      }
    }
    return all.build();
  }
}
