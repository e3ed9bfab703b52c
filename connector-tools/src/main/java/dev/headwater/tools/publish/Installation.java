package dev.headwater.tools.publish;

import dev.headwater.document.UserFolders;
import dev.headwater.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** The checkout or unpacked tar.gz that Headwater runs from, whose runtime goes into images. */
record Installation(Path home, Path runtimeJar, Path toolsJar) {
  private static final List<String> LAUNCH_FILES =
      List.of("entrypoint.sh", "jvm.options", "runtime-only.yaml", "start-java.sh");

  static Installation find() {
    Path home = Path.of(System.getProperty("headwater.home", ""));
    return new Installation(
        home,
        jar(home, "manifest-runtime", "runtime.jar"),
        jar(home, "connector-tools", "tools.jar"));
  }

  private static Path jar(Path home, String module, String name) {
    return Stream.of("lib", module + "/target")
        .map(folder -> home.resolve(folder).resolve(name))
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(
            () ->
                Failure.config(
                    null, name + " was not found; start this through the headwater launcher"));
  }

  /** Where base layers and start-up archives are kept between publications. */
  static Path cache(Map<String, String> environment) {
    Path cache = UserFolders.cache(environment);
    if (!(cache.toFile().mkdirs() || Files.isDirectory(cache)) || !Files.isWritable(cache)) {
      throw Failure.config(
          null, "cannot write to " + cache + "; set XDG_CACHE_HOME to a folder of yours");
    }
    return cache;
  }

  Layer stageRuntime(Path root) throws IOException {
    Layer layer = new Layer("runtime", root);
    layer.copy(runtimeJar, ImageLayout.JAR, false);
    return withLaunchFiles(layer);
  }

  /** A checkout's jar holds its libraries, and the tar.gz's names those that lie beside it. */
  Layer stageCapture(Path root) throws IOException {
    Layer layer = new Layer("database sources", root);
    Path jar = jar(home, "sync/capture", "capture.jar");
    layer.copy(jar, ImageLayout.CAPTURE_JAR, false);
    try (JarFile opened = new JarFile(jar.toFile())) {
      String libraries =
          opened.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      for (String library :
          libraries == null ? List.<String>of() : List.of(libraries.strip().split(" +", -1))) {
        layer.copy(jar.resolveSibling(library), ImageLayout.HOME + "/" + library, false);
      }
    }
    return withLaunchFiles(layer);
  }

  private Layer withLaunchFiles(Layer layer) throws IOException {
    for (String name : LAUNCH_FILES) {
      String path = ImageLayout.HOME + "/launch/" + name;
      layer.copy(home.resolve("launch").resolve(name), path, path.equals(ImageLayout.ENTRYPOINT));
    }
    for (String folder : List.of(ImageLayout.WORKING_FOLDER, "/config", "/source")) {
      layer.addUsersFolder(folder);
    }
    return layer;
  }
}
