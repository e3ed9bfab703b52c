package dev.headwater.tools.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.cli.Shell;
import dev.headwater.time.VirtualTicker;
import dev.headwater.tools.Tools;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** What one command of tools.jar did, run in this process. */
public record Invocation(int exit, String out, String err) {
  /** With the folder's name taken off the paths that it printed. */
  public static Invocation in(Path folder, String... arguments) {
    Invocation done = of(Map.of(), (Object[]) arguments);
    String prefix = folder + File.separator;
    return new Invocation(done.exit, done.out.replace(prefix, ""), done.err.replace(prefix, ""));
  }

  public static Invocation of(Map<String, String> environment, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Shell shell =
        new Shell(environment, out, new PrintStream(err, true, UTF_8), false, new VirtualTicker());
    int exit =
        Tools.run(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new), shell);
    return new Invocation(exit, out.toString(UTF_8), err.toString(UTF_8));
  }
}
