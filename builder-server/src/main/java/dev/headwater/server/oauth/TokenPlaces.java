package dev.headwater.server.oauth;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.secret.SecretNames;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.oauth.AdvancedAuth.Output;
import dev.headwater.value.FieldPath;
import dev.headwater.value.NestedValues;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where in the config the parts of a token endpoint's answer go. */
record TokenPlaces(AdvancedAuth spec, @Nullable Authenticator authenticator) {
  private static final String REFRESH_TOKEN = "refresh_token";
  private static final String ACCESS_TOKEN = "access_token";
  private static final String EXPIRY = "token_expiry_date";

  /** The values to store by their paths, and the paths of those that are secret. */
  record Grant(Map<List<String>, @Nullable Object> values, Set<List<String>> secret) {}

  void requireAny(Location otherwise) {
    if (places(REFRESH_TOKEN).isEmpty()
        && places(ACCESS_TOKEN).isEmpty()
        && spec.outputs().isEmpty()) {
      throw Failure.config(
          authenticator == null ? otherwise : authenticator.component().location(),
          "there is nowhere to store the refresh token; take it from an input, as in {{ config['refresh_token'] }}");
    }
  }

  Grant grantIn(Map<String, @Nullable Object> answer, Instant now) {
    Map<String, String> found = namedValues(answer, now.truncatedTo(ChronoUnit.SECONDS));
    // The other names are optional: a provider may, for one, leave out the expiry.
    String needed = places(REFRESH_TOKEN).isEmpty() ? ACCESS_TOKEN : REFRESH_TOKEN;
    if (!places(needed).isEmpty() && !found.containsKey(needed)) {
      throw lacking(needed, answer);
    }
    Grant grant = new Grant(new LinkedHashMap<>(), new HashSet<>());
    found.forEach(
        (name, value) -> {
          for (List<String> place : places(name)) {
            grant.values().put(place, value);
            if (!name.equals(EXPIRY) && SecretNames.mayBeSecretInConfig(name)) {
              grant.secret().add(place);
            }
          }
        });
    if (grant.values().isEmpty()) {
      throw lacking(spec.outputs().get(0).name(), answer);
    }
    // An expiry that has come makes the next read refresh, which shows at once whether that works.
    if (authenticator != null && needed.equals(REFRESH_TOKEN)) {
      for (List<String> place : authenticator.expiryPlaces()) {
        grant.values().putIfAbsent(place, now.truncatedTo(ChronoUnit.SECONDS).toString());
      }
    }
    return grant;
  }

  private List<List<String>> places(String name) {
    List<List<String>> places = new ArrayList<>();
    spec.outputs().stream()
        .filter(output -> output.name().equals(name))
        .forEach(output -> places.add(output.inConfig()));
    if (authenticator != null && name.equals(REFRESH_TOKEN)) {
      places.addAll(authenticator.refreshTokenPlaces());
    } else if (authenticator != null && name.equals(ACCESS_TOKEN)) {
      places.addAll(authenticator.accessTokenPlaces());
    }
    return places;
  }

  /** Each value goes by its own key, and by the name of an output or token that it stands for. */
  private Map<String, String> namedValues(Map<String, @Nullable Object> answer, Instant now) {
    Map<String, String> found = new HashMap<>();
    NestedValues.flatten(answer).entrySet().stream()
        .filter(leaf -> leaf.getValue() != null && !"".equals(leaf.getValue()))
        .sorted(Comparator.comparingInt(leaf -> leaf.getKey().size()))
        .forEach(
            leaf ->
                found.putIfAbsent(
                    leaf.getKey().get(leaf.getKey().size() - 1), String.valueOf(leaf.getValue())));
    if (authenticator != null) {
      found.compute(
          ACCESS_TOKEN,
          (name, own) -> found.getOrDefault(authenticator.text("access_token_name"), own));
      found.computeIfAbsent(REFRESH_TOKEN, name -> found.get(authenticator.refreshTokenName()));
    }
    for (String path : spec.extracted()) {
      found.put(path.substring(path.lastIndexOf('.') + 1), require(path, answer));
    }
    for (Output output : spec.outputs()) {
      if (spec.extracted().isEmpty() && !output.inAnswer().isEmpty()) {
        found.put(output.name(), require(output.inAnswer(), answer));
      }
    }
    BigDecimal seconds = Values.exactNumber(found.getOrDefault(EXPIRY, found.get(lifetimeName())));
    if (seconds != null) {
      found.put(EXPIRY, now.plusSeconds((int) seconds.doubleValue()).toString());
    }
    return found;
  }

  private String lifetimeName() {
    var steps = spec.steps();
    return Objects.toString(steps == null ? null : steps.valueAt("token_expiry_key"), "expires_in");
  }

  private static String require(String path, Map<String, @Nullable Object> answer) {
    List<String> keys = List.of(path.replaceFirst("^\\$\\.", "").split("[.\\[\\]]+"));
    Object value = FieldPath.of(keys).first(answer);
    if (value == null) {
      throw lacking(path, answer);
    }
    return value.toString();
  }

  private static ApiException lacking(String name, Map<String, @Nullable Object> answer) {
    String advice =
        name.endsWith(REFRESH_TOKEN)
            ? " Many providers give one only for a scope such as offline_access."
            : "";
    return ApiException.invalid(
        "The provider's answer has no %s, only %s.%s".formatted(name, answer.keySet(), advice));
  }
}
