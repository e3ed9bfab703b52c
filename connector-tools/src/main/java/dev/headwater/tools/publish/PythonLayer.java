package dev.headwater.tools.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import dev.headwater.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A copy of a Python of this machine, with its packages. It brings its own C library and loader, so
 * it asks nothing of the base but a shell, and it runs from wherever it lies.
 */
final class PythonLayer {
  private static final String SCRIPT = "image_files.py";
  private static final String PROGRAM = "/bin/python3";
  private static final String SYSTEM = "/system";
  private static final String STARTER =
      """
      #!/bin/sh
      home=${0%%/bin/*}
      exec "$home%1$s/%2$s" --library-path "$home%1$s" "$home%3$s" "$@"
      """;
  // Debian's Python would look for its packages in another folder.
  private static final String SITE =
      """
      import os, site
      site.addsitedir(os.path.join(os.path.dirname(__file__), "site-packages"))
      """;

  /**
   * What the script finds.
   *
   * @param files where each file is now, by its path in the copy
   * @param imported the modules among them that the CDK imports
   * @param uncopyable the packages that do not say which files are theirs
   */
  private record Listing(
      String interpreter,
      String library,
      Map<String, String> files,
      List<String> imported,
      List<String> uncopyable) {}

  private PythonLayer() {}

  static Layer stage(Path root, Path python) throws IOException, InterruptedException {
    Path script = root.resolve(SCRIPT);
    Files.write(script, Resources.toByteArray(Resources.getResource(PythonLayer.class, SCRIPT)));
    Path listed = root.resolve("python.json");
    Listing listing = list(python, script, listed, root);

    Layer layer = new Layer("python", root);
    for (Map.Entry<String, String> file : listing.files().entrySet()) {
      Path source = Path.of(file.getValue());
      layer.copy(source, ImageLayout.PYTHON_HOME + "/" + file.getKey(), Files.isExecutable(source));
    }
    String library = ImageLayout.PYTHON_HOME + "/" + listing.library();
    layer.write(library + "/sitecustomize.py", SITE.getBytes(UTF_8), false);
    stageInterpreter(layer, listing, root);

    Programs.require(
        root,
        layer.staged(ImageLayout.PYTHON),
        "-IB",
        script.toString(),
        "compile",
        listed.toString(),
        ImageLayout.PYTHON_HOME);
    try (Stream<Path> files = Files.walk(layer.staged(library))) {
      for (Path file : files.filter(found -> found.toString().endsWith(".pyc")).toList()) {
        layer.add("/" + root.relativize(file), false);
      }
    }
    return layer;
  }

  private static Listing list(Path python, Path script, Path listed, Path root)
      throws IOException, InterruptedException {
    Programs.Exit exit =
        Programs.run(root, python, "-I", script.toString(), "list", listed.toString());
    if (!exit.succeeded()) {
      throw Failure.config(
          null,
          "%s cannot import the CDK, so the image would lack it: %s; install airbyte-cdk there"
              .formatted(python, exit.output().strip().replaceFirst("(?s).*\n", "")));
    }
    Listing listing = new ObjectMapper().readValue(listed.toFile(), Listing.class);
    if (!listing.uncopyable().isEmpty()) {
      throw Failure.config(
          null,
          ("the image would lack %s, which %s has as editable or from the system's packages;"
                  + " use a virtual environment in which pip or uv installed each package as a copy")
              .formatted(String.join(", ", listing.uncopyable()), python));
    }
    return listing;
  }

  private static void stageInterpreter(Layer layer, Listing listing, Path root)
      throws IOException, InterruptedException {
    Path interpreter = Path.of(listing.interpreter());
    layer.copy(interpreter, ImageLayout.PYTHON_HOME + PROGRAM, true);
    List<Path> binaries = new ArrayList<>(List.of(interpreter));
    Set<Path> copied = new HashSet<>();
    for (String file : listing.files().values()) {
      if (file.matches(".*\\.so(\\.[^/]*)?")) {
        binaries.add(Path.of(file));
        copied.add(Path.of(file).toRealPath());
      }
    }
    String loader = null;
    for (Path library : SharedLibraries.of(binaries, root)) {
      String name = library.getFileName().toString();
      if (!copied.contains(library.toRealPath())) {
        layer.copy(library, ImageLayout.PYTHON_HOME + SYSTEM + "/" + name, true);
      }
      if (name.startsWith("ld-")) {
        loader = name;
      }
    }
    if (loader == null) {
      throw Failure.config(
          null,
          "ldd finds no loader for %s, so the image could not start it; use another Python"
              .formatted(interpreter));
    }
    layer.write(
        ImageLayout.PYTHON, STARTER.formatted(SYSTEM, loader, PROGRAM).getBytes(UTF_8), true);
  }
}
