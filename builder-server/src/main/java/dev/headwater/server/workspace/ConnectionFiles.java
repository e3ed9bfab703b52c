package dev.headwater.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.AtomicFiles;
import dev.headwater.document.TextFiles;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.sync.file.ConnectionFile;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** The connections' files, each in the encoding that it has. Their texts may hold secrets. */
@Singleton
public final class ConnectionFiles {
  private static final String DATABASES = ".data";
  private static final String PASSWORDS = ".secrets";

  private final Disk disk;
  private final ByteString key;

  ConnectionFiles(Disk disk) throws IOException {
    this.disk = disk;
    Path file = disk.own("fingerprint-key");
    if (!Files.exists(file)) {
      AtomicFiles.writePrivate(file, UUID.randomUUID().toString().getBytes(UTF_8));
    }
    key = ByteString.of(Files.readAllBytes(file));
  }

  /** Tells texts apart. It is keyed, so that a weak password cannot be guessed from it. */
  public String fingerprint(String text) {
    return ByteString.encodeUtf8(text).hmacSha256(key).substring(0, 6).hex();
  }

  public Path path(String name) {
    if (name.isBlank() || name.contains("/") || name.contains("\0")) {
      throw missing(name);
    }
    return disk.at(disk.root(), name + ConnectionFile.SUFFIX);
  }

  public String read(String name) {
    return ManifestStore.decode(name + ConnectionFile.SUFFIX, bytes(name));
  }

  public Instant modifiedAt(String name) {
    return disk.locked(() -> Files.getLastModifiedTime(path(name)).toInstant());
  }

  /** Writes what the change makes of the present text, and returns it. */
  public String change(String name, UnaryOperator<String> change) {
    return disk.locked(
        () -> {
          String before = read(name);
          String text = change.apply(before);
          // The lock does not hold back an editor.
          if (!read(name).equals(before)) {
            return change(name, change);
          }
          AtomicFiles.write(
              path(name), ManifestStore.encode(text, TextFiles.charsetOf(bytes(name))));
          return text;
        });
  }

  /** The path of a new connection's DuckDB file, from the workspace's folder. Git ignores it. */
  public static String databaseOf(String name) {
    return DATABASES + "/" + name + ".duckdb";
  }

  /** Where that file would be. Its folder is made, since even a dry run needs that. */
  public Path newDatabase(String name) {
    Path file = disk.at(disk.root(), databaseOf(Disk.requireName(name)));
    disk.locked(() -> disk.privateFolder(disk.at(disk.root(), DATABASES)));
    return file;
  }

  /** A path for a new connection's password. One that is taken may serve a renamed connection. */
  public String freePasswordFile(String name) {
    String stem = PASSWORDS + "/" + Disk.requireName(name);
    String path = stem + ".password";
    for (int number = 2; Files.exists(disk.at(disk.root(), path)); number++) {
      path = stem + "-" + number + ".password";
    }
    return path;
  }

  /** Only its owner can read it, and git ignores it. */
  public void keepPassword(String path, String password) {
    disk.locked(
        () -> {
          disk.privateFolder(disk.at(disk.root(), PASSWORDS));
          AtomicFiles.writePrivate(disk.at(disk.root(), path), password.getBytes(UTF_8));
          return path;
        });
  }

  /** The file comes last, so that no run starts before its database is prepared. */
  public void create(String name, String text, Consumer<Path> prepareDatabase) {
    String file = Disk.requireName(name) + ConnectionFile.SUFFIX;
    disk.locked(
        () -> {
          if (Disk.list(disk.root()).stream().map(Disk::nameOf).anyMatch(file::equalsIgnoreCase)) {
            throw new ApiException(
                ErrorCode.NAME_TAKEN,
                "There is already a connection \"" + name + "\". Choose another name.");
          }
          disk.privateFolder(disk.at(disk.root(), DATABASES));
          prepareDatabase.accept(disk.at(disk.root(), databaseOf(name)));
          AtomicFiles.write(path(name), ManifestStore.encode(text, UTF_8));
          return file;
        });
  }

  /** Sets the file aside in the server's own folder, and removes the password kept for it. */
  public void delete(String name) {
    disk.locked(
        () -> {
          Path folder = disk.own("deleted-connections/" + System.currentTimeMillis());
          Path file = existing(name);
          List<String> passwords = passwordsIn(name, file);
          Path moved = Files.move(file, Files.createDirectories(folder).resolve(Disk.nameOf(file)));
          for (String password : passwords) {
            if (connectionsIn(disk).noneMatch(other -> rawText(other).contains(password))) {
              Files.deleteIfExists(disk.at(disk.root(), password));
            }
          }
          return moved;
        });
  }

  /** Only those that {@link #freePasswordFile} may have named, since any other is the user's. */
  private static List<String> passwordsIn(String name, Path file) {
    String path = Pattern.quote(PASSWORDS + "/" + name) + "(?:-\\d+)?\\.password";
    return Pattern.compile("\\$\\{file:(" + path + ")}")
        .matcher(rawText(file))
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  /** A file that is no valid text must not stand in the way of a deletion. */
  private static String rawText(Path file) {
    try {
      byte[] bytes = Files.readAllBytes(file);
      return new String(bytes, TextFiles.charsetOf(bytes));
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  private static Stream<Path> connectionsIn(Disk disk) {
    return disk.locked(() -> Disk.list(disk.root())).stream()
        .filter(file -> Disk.nameOf(file).endsWith(ConnectionFile.SUFFIX))
        .filter(Files::isRegularFile);
  }

  /**
   * A connection's sync keeps to no address rule, so on a shared server the browser may not decide
   * what it requests.
   */
  static void requireUnused(Workspace workspace, String connector) {
    String user = workspace.settings().token() == null ? null : userOf(workspace, connector);
    if (user != null) {
      throw new ApiException(
          ErrorCode.FORBIDDEN,
          "%s uses \"%s\", so on this shared server only its files can change it. Duplicate the connector to work on it here."
              .formatted(user, connector));
    }
  }

  /** A schedule runs whatever Python comes to lie under the name that its file gives. */
  static void requireFreeForPython(Workspace workspace, String connector) {
    String user = userOf(workspace, connector);
    if (user != null) {
      throw new ApiException(
          ErrorCode.NAME_TAKEN,
          "%s uses \"%s\", and would run this connector's Python unasked. Choose another name, and then choose that connector in the connection's settings."
              .formatted(user, connector));
    }
  }

  private static @Nullable String userOf(Workspace workspace, String connector) {
    return connectionsIn(workspace.disk())
        .filter(
            file ->
                TextFiles.read(file, "connection")
                    .matches("(?is).*(?<![\\w.-])\\Q" + connector + "\\E/.*"))
        .map(Disk::nameOf)
        .findFirst()
        .orElse(null);
  }

  private byte[] bytes(String name) {
    return disk.locked(() -> Files.readAllBytes(existing(name)));
  }

  private Path existing(String name) {
    if (!Disk.isFile(path(name))) {
      throw missing(name);
    }
    return path(name);
  }

  private static ApiException missing(String name) {
    return ApiException.notFound("There is no connection \"" + name + "\".");
  }
}
