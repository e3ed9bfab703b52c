package dev.headwater.sync.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.AtomicFiles;
import dev.headwater.document.PrivateFolders;
import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Keeps each connection's tokens in a private file, below the folder of the connection's file. */
record FileTokenStore(Path folder) implements TokenStore {
  @Override
  public Optional<String> read(String connection) {
    Path file = fileOf(connection);
    // A file that cannot be looked at must not pass for none, or a spent token would be sent.
    return Files.notExists(file) ? Optional.empty() : Optional.of(TextFiles.read(file, "token"));
  }

  @Override
  public void write(String connection, String text) {
    Path file = fileOf(connection);
    try {
      PrivateFolders.ensure(folder.resolve(".headwater"));
      PrivateFolders.ensure(tokens());
      AtomicFiles.writePrivate(file, text.getBytes(UTF_8));
    } catch (IOException failed) {
      throw Failure.config(
          Location.of(file.toString()),
          "rotated tokens cannot be saved here (%s); let this user write to the connection's folder"
              .formatted(failed.getClass().getSimpleName()));
    }
  }

  private Path tokens() {
    return folder.resolve(".headwater/tokens");
  }

  private Path fileOf(String connection) {
    return tokens().resolve(URLEncoder.encode(connection, UTF_8) + ".json");
  }
}
