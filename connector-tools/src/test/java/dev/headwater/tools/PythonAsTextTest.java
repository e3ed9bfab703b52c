package dev.headwater.tools;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.tools.testing.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** lint and diff, which have no Python here to run anything with. */
class PythonAsTextTest {
  @TempDir Path folder;
  private Path manifest;
  private Path code;

  @BeforeEach
  void copyExample() throws IOException {
    manifest = Files.copy(Path.of("../examples/python/manifest.yaml"), folder.resolve("m.yaml"));
    code = folder.resolve("components.py");
  }

  private String lint(String... options) {
    String[] arguments = {"lint", manifest.toString()};
    return Invocation.in(folder, ArrayUtils.addAll(arguments, options)).out();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "raise SystemExit\r\nclass SplitSku(Base):\r\n  pass",
        "if new:\n    class SplitSku: pass",
        "mark = \"'''\"\nSplitSku: type = Other\nend = \"'''\"",
        "from airbyte_cdk import (\n  A,  # B)\n  Other as SplitSku,\n)",
        "from airbyte_cdk import A, \\\n  SplitSku",
        "from airbyte_cdk import *"
      })
  void aClassThatIsDefinedIsNoFinding(String python) throws IOException {
    Files.writeString(code, python, UTF_16);
    assertThat(lint()).doesNotContain("custom-class", "error:");
  }

  @Test
  void aClassThatIsOnlyMentionedIsAFinding() throws IOException {
    Files.writeString(code, "# class SplitSku:\n'''\nclass SplitSku:\n'''\nclass SplitSkus: pass");
    assertThat(lint())
        .contains("m.yaml:52:21", "custom-class")
        .contains("components.py defines no class SplitSku; did you mean SplitSkus?");

    Path other = Files.writeString(folder.resolve("other.py"), "class SplitSku: pass");
    assertThat(lint("--components", other.toString())).doesNotContain("custom-class");
  }

  @Test
  void aFileThatIsMissingOrUnreadableIsNamed() throws IOException {
    assertThat(lint()).contains("there is no components.py beside the manifest");
    Files.writeString(code, "# café\nclass SplitSku: pass", ISO_8859_1);
    assertThat(lint()).contains("components.py:1:6: this character is not valid UTF-8");
  }

  @Test
  void diffSaysThatTheCodeChanged() throws IOException {
    Path next = Files.createDirectory(folder.resolve("next"));
    String[] diff = {
      "diff", manifest.toString(), Files.copy(manifest, next.resolve("m.yaml")).toString()
    };
    Files.writeString(next.resolve("components.py"), "a = 1\nb = 2\n");
    assertThat(Invocation.in(folder, diff).out()).contains("components.py: was added");

    Files.writeString(code, "\uFEFFa = 1\r\nb = 2");
    assertThat(Invocation.in(folder, diff).out()).startsWith("Nothing that a user would notice");

    Files.writeString(code, "a = 2");
    assertThat(Invocation.in(folder, diff).out())
        .isEqualTo(
            "patch     components.py: changed; its effect was not compared\n\nThis is a patch step.\n");

    Files.writeString(
        next.resolve("metadata.yaml"),
        "data: {connectorBuildOptions: {baseImage: 'airbyte/source-declarative-manifest:6.1.0'}}");
    assertThat(Invocation.in(folder, diff).out())
        .contains("metadata.yaml: names CDK 6.1.0 and not");
  }
}
