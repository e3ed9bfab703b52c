package dev.headwater.server.guard;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import dev.headwater.engine.PluginSet;
import dev.headwater.failure.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the server was started.
 *
 * @param names the host names that it answers to, besides localhost
 * @param token if set, callers need it, and runs keep to the address rule
 * @param jwtSecret if set, the manifest server's routes need a token signed with it
 */
public record ServerSettings(
    Path folder,
    String host,
    List<String> names,
    AddressRule addresses,
    PluginSet plugins,
    PythonSettings python,
    @Nullable String token,
    @Nullable String jwtSecret,
    Duration runTimeLimit) {
  public static ServerSettings of(
      Path folder,
      String host,
      List<String> names,
      List<String> allowed,
      List<Path> plugins,
      PythonSettings python,
      Map<String, String> environment) {
    String seconds =
        requireNonNullElse(Strings.emptyToNull(environment.get("HEADWATER_RUN_SECONDS")), "120");
    if (!seconds.matches("[1-9][0-9]{0,4}")) {
      throw Failure.config(null, "HEADWATER_RUN_SECONDS must be a whole number from 1 to 99999");
    }
    return new ServerSettings(
        folder.toAbsolutePath().normalize(),
        host,
        names,
        new AddressRule(allowed),
        PluginSet.load(plugins),
        python,
        Strings.emptyToNull(environment.get("HEADWATER_TOKEN")),
        Strings.emptyToNull(environment.get("AB_JWT_SIGNATURE_SECRET")),
        Duration.ofSeconds(Long.parseLong(seconds)));
  }

  /** Why the workspace's connectors run no Python whatever the user trusts, or null. */
  public @Nullable String whyNoPython() {
    return token == null || python.forCallers()
        ? null
        : "This shared server runs no Python. Whoever starts it can allow that.";
  }

  @Override
  public String toString() {
    return "Settings for " + folder;
  }
}
