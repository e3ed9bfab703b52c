package dev.headwater.sync.capture.mysql;

import dev.headwater.testkit.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The two servers that speak MySQL's protocol. */
enum Flavour {
  MYSQL("mysqld"),
  MARIADB("mariadbd");

  private final String program;

  Flavour(String program) {
    this.program = program;
  }

  String scheme() {
    return name().toLowerCase(Locale.ROOT);
  }

  <T> T choose(T forMysql, T forMariaDb) {
    return this == MYSQL ? forMysql : forMariaDb;
  }

  /** Skips the test if there is none. Debian's mysqld may be a link to mariadbd. */
  Path program() throws IOException {
    for (String folder : (System.getenv("PATH") + ":/usr/sbin").split(":", -1)) {
      Path file = Path.of(folder, program);
      if (Files.isExecutable(file) && file.toRealPath().endsWith(program)) {
        return file.toRealPath();
      }
    }
    Prerequisites.missing(program + " is not on PATH");
    throw new AssertionError();
  }
}
