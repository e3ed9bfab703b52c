package dev.headwater.tools.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A base made of this machine's own Java, shell and C library. */
final class LocalBase {
  /** What the runtime uses, and the providers that it finds at run time. */
  static final List<String> MODULES =
      List.of(
          "java.base",
          "java.logging",
          "java.management",
          "java.naming",
          "java.net.http",
          "java.sql",
          "java.xml",
          "jdk.charsets",
          "jdk.crypto.ec",
          "jdk.unsupported");

  /**
   * Debezium checks class names, and the drivers use SASL, Kerberos, keep-alives and SRV records.
   */
  static final List<String> DATABASE_MODULES =
      Stream.concat(
              MODULES.stream(),
              Stream.of(
                  "java.compiler",
                  "java.security.jgss",
                  "java.security.sasl",
                  "jdk.naming.dns",
                  "jdk.net"))
          .toList();

  static final Map<String, String> ENVIRONMENT =
      Map.of(
          "JAVA_HOME", ImageLayout.JAVA, "PATH", ImageLayout.JAVA + "/bin:/bin", "LANG", "C.UTF-8");

  private static final List<String> PROGRAMS = List.of("sh", "sleep", "mv");
  private static final Path LOCALE = Path.of("/usr/lib/locale/C.utf8");
  private static final Map<String, String> SETTINGS =
      Map.of(
          "/etc/passwd", "root:x:0:0::/:/bin/sh\nairbyte:x:1000:1000::/airbyte:/bin/sh\n",
          "/etc/group", "root:x:0:\nairbyte:x:1000:\n",
          "/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files dns\n");

  private LocalBase() {}

  /** This machine's, by the name that images give it. */
  static String architecture() {
    String name = System.getProperty("os.arch");
    return Map.of("aarch64", "arm64", "x86_64", "amd64").getOrDefault(name, name);
  }

  static void requirePossible() {
    if (!System.getProperty("os.name").equals("Linux")) {
      throw Failure.config(
          null, "a local base copies this machine's programs, so it needs Linux; use another base");
    } else if (!Files.isExecutable(Programs.ofJdk("jlink"))) {
      throw Failure.config(
          null,
          "a local base needs a JDK, and %s has no jlink; set JAVA_HOME to a JDK, or use another base"
              .formatted(System.getProperty("java.home")));
    }
  }

  static Layer stage(Path root, List<String> modules, List<Path> plugins)
      throws IOException, InterruptedException {
    Layer layer = new Layer("java and system", root);
    List<Path> binaries = stageJava(layer, root, modules(root, modules, plugins));
    for (String name : PROGRAMS) {
      Path program = Programs.ofSystem(name);
      layer.copy(program, "/bin/" + name, true);
      binaries.add(program);
    }
    for (Path library : SharedLibraries.of(binaries, root)) {
      if (!library.startsWith(root)) {
        layer.copy(library, library.toString(), true);
      }
    }
    if (Files.isDirectory(LOCALE)) {
      for (Path file : filesBelow(LOCALE)) {
        layer.copy(file, file.toString(), false);
      }
    }
    for (Map.Entry<String, String> file : SETTINGS.entrySet()) {
      layer.write(file.getKey(), file.getValue().getBytes(UTF_8), false);
    }
    layer.addUsersFolder("/tmp");
    return layer;
  }

  /** Returns the programs and libraries among its files. */
  private static List<Path> stageJava(Layer layer, Path root, Set<String> modules)
      throws IOException, InterruptedException {
    Path java = layer.staged(ImageLayout.JAVA);
    Programs.require(
        root,
        Programs.ofJdk("jlink"),
        "--add-modules=" + String.join(",", modules),
        "--no-header-files",
        "--no-man-pages",
        "--output=" + java);
    // A distribution keeps the installed store up to date, but not the one that jlink copies.
    String authorities = "lib/security/cacerts";
    layer.copy(
        Path.of(System.getProperty("java.home"), authorities),
        ImageLayout.JAVA + "/" + authorities,
        false);
    List<Path> binaries = new ArrayList<>();
    for (Path file : filesBelow(java)) {
      String name = java.relativize(file).toString();
      boolean executable = name.matches("bin/.*|lib/(jspawnhelper|jexec|.*\\.so)");
      layer.add(ImageLayout.JAVA + "/" + name, executable);
      if (executable) {
        binaries.add(file);
      }
    }
    return binaries;
  }

  private static Set<String> modules(Path root, List<String> own, List<Path> plugins)
      throws IOException, InterruptedException {
    Set<String> modules = new TreeSet<>(own);
    for (Path plugin : plugins) {
      String needed =
          Programs.require(
              root,
              Programs.ofJdk("jdeps"),
              "--print-module-deps",
              "--ignore-missing-deps",
              "--multi-release=" + Runtime.version().feature(),
              plugin.toAbsolutePath().toString());
      modules.addAll(List.of(needed.strip().split("[,\\s]+", -1)));
    }
    modules.removeIf(name -> ModuleFinder.ofSystem().find(name).isEmpty());
    return modules;
  }

  private static List<Path> filesBelow(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
