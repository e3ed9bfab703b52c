package dev.headwater.tools.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The bytes of a text file, and the path or URL that they came from. */
final class Content {
  private final String place;
  private final byte[] bytes;

  Content(String place, byte[] bytes) {
    this.place = place;
    this.bytes = bytes;
  }

  static Content read(Path file) {
    try (InputStream input = Files.newInputStream(file)) {
      byte[] bytes = input.readNBytes(Storage.MAX_FILE_BYTES + 1);
      if (bytes.length > Storage.MAX_FILE_BYTES) {
        throw tooLarge(file.toString(), Storage.MAX_FILE_BYTES);
      }
      return new Content(file.toString(), bytes);
    } catch (IOException unreadable) {
      throw TextFiles.failure(file, "connector's", unreadable);
    }
  }

  static Failure tooLarge(String place, int limit) {
    return Failure.config(Location.of(place), "this is larger than " + (limit >> 20) + " MB");
  }

  String place() {
    return place;
  }

  byte[] bytes() {
    return bytes;
  }

  /** Without the byte order mark and the line endings, which git and editors change unasked. */
  String text() {
    return new String(bytes, TextFiles.charsetOf(bytes))
        .replaceFirst("^\uFEFF", "")
        .replaceAll("\r\n?", "\n");
  }

  Node parse() {
    return Documents.parse(text(), place);
  }

  String hash() {
    return Hashing.sha256().hashString(text(), UTF_8).toString();
  }
}
