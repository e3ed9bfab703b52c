package dev.headwater.engine;

import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.python.environment.CachedEnvironment;
import dev.headwater.python.environment.CdkVersion;
import dev.headwater.python.environment.NamedEnvironment;
import dev.headwater.python.environment.PythonEnvironment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;

/** The Python that a manifest is allowed to run, and where it runs. Making one starts nothing. */
public final class PythonCode {
  public static final String FILE = "components.py";
  public static final String METADATA = "metadata.yaml";

  /** The environment variable that names an interpreter which has the CDK. */
  public static final String VARIABLE = "HEADWATER_PYTHON";

  /** Hears how the making of an environment goes. One that is ready says nothing. */
  public interface Watcher {
    void step(String sentence);

    /** Comes after the last step, whether the environment was made or not. */
    default void ended() {}
  }

  private final String file;
  private final @Nullable String source;
  private final @Nullable Path metadata;
  private final @Nullable String interpreter;
  private final Map<String, String> variables;
  private final Watcher watcher;

  private PythonCode(
      String file,
      @Nullable String source,
      @Nullable Path metadata,
      @Nullable String interpreter,
      Map<String, String> variables,
      Watcher watcher) {
    this.file = file;
    this.source = source;
    this.metadata = metadata;
    this.interpreter = interpreter;
    this.variables = variables;
    this.watcher = watcher;
  }

  /**
   * This text, on the default CDK.
   *
   * @param file what errors call the text
   * @param source null allows only the CDK's own classes
   * @param variables the process's environment variables
   */
  public static PythonCode of(String file, @Nullable String source, Map<String, String> variables) {
    String named = variables.getOrDefault(VARIABLE, "");
    return new PythonCode(
        file, source, null, named.isEmpty() ? null : named, variables, step -> {});
  }

  /** The components.py beside a manifest as it is now, if any, on the CDK that is named there. */
  public static PythonCode beside(Path manifest, Map<String, String> variables) {
    Path file = manifest.resolveSibling(FILE);
    return of(file.toString(), Files.exists(file) ? read(file) : null, variables)
        .withMetadata(manifest.resolveSibling(METADATA));
  }

  /** A file's text, as it would be run. */
  public static String read(Path file) {
    return TextFiles.read(file, "components");
  }

  /** On the CDK that this metadata.yaml names. The file need not exist, and is read only on use. */
  public PythonCode withMetadata(Path metadata) {
    return new PythonCode(file, source, metadata, interpreter, variables, watcher);
  }

  /**
   * On an interpreter that has the CDK already: a path, or a name on the PATH. Null changes
   * nothing.
   */
  public PythonCode withInterpreter(@Nullable String named) {
    return named == null ? this : new PythonCode(file, source, metadata, named, variables, watcher);
  }

  public PythonCode watchedBy(Watcher watcher) {
    return new PythonCode(file, source, metadata, interpreter, variables, watcher);
  }

  public String file() {
    return file;
  }

  public @Nullable String source() {
    return source;
  }

  /** The release of airbyte-cdk that an environment is made with. */
  public String cdkVersion() {
    return cdk().toString();
  }

  /**
   * The interpreter that has the CDK, whose environment is made first if need be.
   *
   * @param progress hears a sentence for each slow step
   */
  public Path interpreter(Consumer<String> progress) {
    if (SystemUtils.IS_OS_WINDOWS) {
      throw Failure.config(null, "Python components need Linux or macOS; run Headwater under WSL");
    }
    PythonEnvironment environment =
        interpreter == null
            ? new CachedEnvironment(cdk(), variables)
            : new NamedEnvironment(interpreter, variables);
    AtomicBoolean slow = new AtomicBoolean();
    try {
      return environment.interpreter(
          step -> {
            slow.set(true);
            progress.accept(step);
            watcher.step(step);
          });
    } finally {
      if (slow.get()) {
        watcher.ended();
      }
    }
  }

  private CdkVersion cdk() {
    return metadata == null ? CdkVersion.DEFAULT : CdkVersion.namedIn(metadata);
  }
}
