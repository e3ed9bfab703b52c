package dev.headwater.server.workspace;

import dev.headwater.failure.Failure;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.Nodes;
import dev.headwater.inspect.TemplateLanguage;
import dev.headwater.value.FieldPath;
import dev.headwater.value.NestedValues;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Ends the access tokens that a refresh_token_updater has stored, when the user enters another
 * account. A read would otherwise go on as the old account until its token expires.
 */
final class StaleAccessTokens {
  private static final String UPDATER = "refresh_token_updater";
  private static final String EXPIRY = "token_expiry_date_config_path";

  private StaleAccessTokens() {}

  /** Backdates their expiry in the edited config, since the spec may require the token itself. */
  static void expire(
      ManifestFile file,
      String text,
      Map<String, @Nullable Object> before,
      Map<String, @Nullable Object> edited) {
    if (!text.contains(UPDATER)) {
      return;
    }
    try {
      Inspection manifest = new Inspection(file.parse(text), file.plugins(), broken -> {});
      for (ComponentNode authenticator : manifest.components("OAuthAuthenticator")) {
        ComponentNode updater = authenticator.child(UPDATER);
        if (updater != null
            && valueAt(updater, EXPIRY, edited) != null
            && accessToken(updater, before).equals(accessToken(updater, edited))
            && !account(authenticator, updater, before)
                .equals(account(authenticator, updater, edited))) {
          NestedValues.put(edited, pathIn(updater, EXPIRY), Instant.EPOCH.toString());
        }
      }
    } catch (Failure broken) {
      // Values can be entered while the manifest has mistakes.
    }
  }

  private static List<@Nullable Object> account(
      ComponentNode authenticator, ComponentNode updater, Map<String, @Nullable Object> config) {
    return Arrays.asList(
        valueAt(updater, "refresh_token_config_path", config),
        FieldPath.of(List.of("credentials", "client_id")).first(config),
        render(authenticator, "client_id", config),
        render(authenticator, "token_refresh_endpoint", config));
  }

  private static String accessToken(ComponentNode updater, Map<String, @Nullable Object> config) {
    return String.valueOf(valueAt(updater, "access_token_config_path", config));
  }

  private static String render(
      ComponentNode component, String field, Map<String, @Nullable Object> config) {
    return TemplateLanguage.render(
        component.text(field), component.location(), config, component.parameters());
  }

  private static @Nullable Object valueAt(
      ComponentNode updater, String field, Map<String, @Nullable Object> config) {
    List<String> path = pathIn(updater, field);
    return path.isEmpty() ? null : FieldPath.of(path).first(config);
  }

  private static List<String> pathIn(ComponentNode updater, String field) {
    return Nodes.textsOf(updater.getOrDefault(field));
  }
}
