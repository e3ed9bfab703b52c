package dev.headwater.tools.publish;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Finds what this machine's programs load. */
final class SharedLibraries {
  private static final Pattern LIBRARY = Pattern.compile("(?m)(?:=> |^\\s+)(/.+) \\(0x");
  // Before glibc 2.34, looking up a host or a user loads these, and no program names them.
  private static final List<String> RESOLVERS =
      List.of("libnss_files.so.2", "libnss_dns.so.2", "libresolv.so.2");

  private SharedLibraries() {}

  /** The libraries of these programs and libraries, and the loader that starts them. */
  static Set<Path> of(List<Path> binaries, Path scratch) throws IOException, InterruptedException {
    String[] names = binaries.stream().map(Path::toString).toArray(String[]::new);
    // It fails if one of them is a static program, which needs nothing.
    String listing = Programs.run(scratch, Programs.ofSystem("ldd"), names).output();
    Set<Path> libraries = new TreeSet<>();
    LIBRARY.matcher(listing).results().forEach(found -> libraries.add(Path.of(found.group(1))));
    for (Path library : List.copyOf(libraries)) {
      if (library.endsWith("libc.so.6")) {
        RESOLVERS.stream()
            .map(library::resolveSibling)
            .filter(Files::exists)
            .forEach(libraries::add);
      }
    }
    return libraries;
  }
}
