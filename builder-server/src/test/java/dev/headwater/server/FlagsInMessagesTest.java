package dev.headwater.server;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A browser has no flags, so only what the command line alone prints may name one of ours. */
class FlagsInMessagesTest {
  private static final List<String> MODULES =
      List.of(
          "protocol",
          "manifest-runtime",
          "connector-tools",
          "sync/core",
          "sync/sql",
          "sync/cli",
          "sync/schedule",
          "builder-server");
  private static final Pattern OPTION = Pattern.compile("\\bnames = (\\{[^}]*}|\"[^\"]*\")");
  private static final Pattern STRING =
      Pattern.compile("\"\"\".*?\"\"\"|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"", Pattern.DOTALL);
  private static final Pattern FLAG = Pattern.compile("(?<![\\w-])--[a-z][a-z-]*");
  private static final Pattern COMMAND = Pattern.compile(".*(/cli/.*|Command|/Main)\\.java");

  /** Each of these serves only commands, or names a flag only when a command asks. */
  private static final Set<String> FOR_COMMANDS =
      Set.of(
          "AddressRule.java",
          "AuditReports.java",
          "CheckpointInterval.java",
          "ConfigFile.java",
          "ConfigKeeper.java",
          "ConfigVariables.java",
          "ConnectorConfig.java",
          "IncrementingCountCursor.java",
          "InferReport.java",
          "ReportFormat.java",
          "SavedStates.java",
          "ServeOptions.java",
          "TemporalFlags.java",
          "TestReports.java",
          "TokenCursor.java");

  @Test
  void noMessageThatReachesTheBrowserNamesAFlag() throws IOException {
    Map<Path, String> sources = sources();
    Set<String> flags =
        sources.values().stream()
            .flatMap(text -> all(OPTION, text))
            .flatMap(names -> all(FLAG, names))
            .collect(toSet());
    assertThat(flags).contains("--plugin", "--insecure", "--refresh", "--server-name");

    List<String> found = new ArrayList<>();
    sources.forEach(
        (file, text) -> {
          if (!isForCommands(file)) {
            all(STRING, text)
                .filter(string -> string.contains(" "))
                // That is curl's flag, in the command that the user pasted.
                .filter(sentence -> !sentence.startsWith("\"--key needs the certificate"))
                .filter(sentence -> all(FLAG, sentence).anyMatch(flags::contains))
                .forEach(sentence -> found.add(file.getFileName() + ": " + sentence));
          }
        });
    assertThat(found).isEmpty();
  }

  private static boolean isForCommands(Path file) {
    return COMMAND.matcher(file.toString().replace('\\', '/')).matches()
        || FOR_COMMANDS.contains(String.valueOf(file.getFileName()));
  }

  private static Map<Path, String> sources() throws IOException {
    Map<Path, String> sources = new TreeMap<>();
    for (String module : MODULES) {
      try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          sources.put(file, Files.readString(file));
        }
      }
    }
    return sources;
  }

  private static Stream<String> all(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(MatchResult::group);
  }
}
