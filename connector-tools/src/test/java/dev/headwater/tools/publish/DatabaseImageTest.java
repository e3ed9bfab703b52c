package dev.headwater.tools.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.tools.testing.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Its jar is built after this module, so {@code .ci/installs} is what runs the image. */
class DatabaseImageTest {
  private static final String IMAGE = "--image=127.0.0.1:1/source-database:1.0.0";

  @TempDir Path folder;

  @Test
  void anImageIsOfOneKind() {
    Invocation both =
        Invocation.in(folder, "publish", "--source-database", "--runtime-only", IMAGE);

    assertThat(both.exit()).isEqualTo(2);
    assertThat(both.err())
        .contains("give one of --manifest FILE, --runtime-only and --source-database");
  }

  @Test
  void itTakesNoComponents() throws IOException {
    Path components = Files.writeString(folder.resolve("components.py"), "");

    Invocation refused =
        Invocation.in(folder, "publish", "--source-database", "--components=" + components, IMAGE);

    assertThat(refused.exit()).isEqualTo(1);
    assertThat(refused.err()).contains("takes no plug-in and no Python");
  }
}
