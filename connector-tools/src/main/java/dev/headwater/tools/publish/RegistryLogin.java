package dev.headwater.tools.publish;

import com.google.cloud.tools.jib.api.Credential;
import com.google.cloud.tools.jib.api.LogEvent;
import com.google.cloud.tools.jib.registry.credentials.DockerConfigCredentialRetriever;
import dev.headwater.document.UserFolders;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The credentials for one registry.
 *
 * @param account where they came from or, if there are none, where they were looked for
 */
record RegistryLogin(@Nullable Credential credential, String account) {
  static final String USERNAME = "HEADWATER_REGISTRY_USERNAME";
  static final String PASSWORD = "HEADWATER_REGISTRY_PASSWORD";

  /** For the registry that is published to. No other one gets the environment's password. */
  static RegistryLogin forTarget(String registry, Map<String, String> environment) {
    String username = environment.getOrDefault(USERNAME, "");
    String password = environment.getOrDefault(PASSWORD, "");
    if (username.isEmpty() != password.isEmpty()) {
      throw Failure.config(null, "set both %s and %s, or neither".formatted(USERNAME, PASSWORD));
    }
    return username.isEmpty()
        ? fromDocker(registry, environment)
        : new RegistryLogin(Credential.from(username, password), USERNAME + " and " + PASSWORD);
  }

  static RegistryLogin fromDocker(String registry, Map<String, String> environment) {
    String folder = environment.getOrDefault("DOCKER_CONFIG", "");
    Path file =
        (folder.isEmpty() ? UserFolders.home(environment).resolve(".docker") : Path.of(folder))
            .resolve("config.json");
    List<LogEvent> events = new ArrayList<>();
    try {
      Credential found =
          DockerConfigCredentialRetriever.create(registry, file).retrieve(events::add).orElse(null);
      // Jib's other warnings quote a helper's output, which may be the secret.
      String missingHelper =
          events.stream()
              .map(LogEvent::getMessage)
              .filter(message -> found == null && message.startsWith("The system does not have"))
              .map(message -> ", whose helper is missing (" + message + ")")
              .findFirst()
              .orElse("");
      return new RegistryLogin(found, file + missingHelper);
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException malformed) {
      throw Failure.config(
          Location.of(file.toString()), "this is not a Docker config; run docker login again");
    }
  }

  Failure refusedBy(String registry, String repository) {
    return Failure.config(
        null,
        credential == null
            ? "%s wants a login for %s, and there is none in %s; run docker login, or set %s and %s"
                .formatted(registry, repository, account, USERNAME, PASSWORD)
            : "%s refused the credentials from %s; check them, and that they give access to %s"
                .formatted(registry, account, repository));
  }
}
