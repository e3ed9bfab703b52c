package dev.headwater.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headwater.tools.demo.DemoShop;
import dev.headwater.tools.testing.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of docs/scripting.md in their order, against the demo shop. */
class ScriptingPageTest {
  private static final Pattern COMMAND = Pattern.compile("(?s)```sh\n\\./headwater (.*?)```");
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|[^\\s\\\\]+");

  @AutoClose private final DemoShop shop = DemoShop.start(0);
  @TempDir private Path folder;

  @Test
  void everyStepSucceeds() throws IOException {
    String page = Files.readString(Path.of("../docs/scripting.md"));
    Map<String, String> outputs = new LinkedHashMap<>();
    for (String command : COMMAND.matcher(page).results().map(match -> match.group(1)).toList()) {
      List<String> words = wordsOf(command);
      Invocation step = Invocation.of(Map.of(), words.toArray());

      assertThat(step.exit()).as("%s\n%s%s", command, step.out(), step.err()).isZero();
      outputs.put(words.get(0), step.out());
    }

    assertThat(outputs.keySet()).containsExactly("draft", "read", "infer", "lint", "audit", "test");
    assertThat(new ObjectMapper().readTree(outputs.get("draft")).get("proven").asBoolean())
        .isTrue();
    assertThat(outputs.get("test")).contains("\"status\":\"passed\"", "\"records\":120");
    assertThat(outputs.toString()).doesNotContain(shop.token());
  }

  private List<String> wordsOf(String command) {
    return WORD.matcher(command.replace("http://127.0.0.1:8099", shop.url()))
        .results()
        .map(word -> word.group(1) == null ? word.group() : word.group(1))
        .map(word -> word.startsWith("connectors/") ? folder.resolve(word).toString() : word)
        .toList();
  }
}
