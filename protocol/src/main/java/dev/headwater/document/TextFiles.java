package dev.headwater.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Reads a user's text file however their editor or shell saved it. */
public final class TextFiles {
  private static final int MAX_BYTES = 16 << 20;

  private TextFiles() {}

  /**
   * Reads a whole file.
   *
   * @param role what the file is, for error messages: "manifest", "config"
   */
  public static String read(Path file, String role) {
    try (InputStream source = Files.newInputStream(file)) {
      byte[] bytes = source.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw Failure.config(
            Location.of(file.toString()),
            "the " + role + " file is larger than " + (MAX_BYTES >> 20) + " MB");
      }
      return decode(bytes, file.toString());
    } catch (IOException unreadable) {
      throw failure(file, role, unreadable);
    }
  }

  /** Opens a file that may be too large to hold. */
  public static BufferedReader open(Path file) throws IOException {
    // A pipe cannot say how much is available, which BufferedInputStream would ask.
    PushbackInputStream bytes = new PushbackInputStream(Files.newInputStream(file), 3);
    byte[] start = bytes.readNBytes(3);
    Encoding encoding = Encoding.of(start);
    bytes.unread(start, encoding.markLength(), start.length - encoding.markLength());
    return new BufferedReader(new InputStreamReader(bytes, encoding.charset().newDecoder()));
  }

  /** The encoding that a file's first bytes show. */
  public static Charset charsetOf(byte[] bytes) {
    return Encoding.of(bytes).charset();
  }

  /** The bytes of a text in the encoding of an earlier version, with its byte order mark. */
  public static byte[] encodeLike(byte[] earlier, String text) {
    Encoding encoding = Encoding.of(earlier);
    return ((encoding.markLength() > 0 ? "\uFEFF" : "") + text).getBytes(encoding.charset());
  }

  /** Says why a file could not be read. */
  public static Failure failure(Path file, String role, IOException cause) {
    String reason;
    if (cause instanceof NoSuchFileException) {
      reason = "does not exist" + Suggestions.didYouMean(nameOf(file), siblingsOf(file));
    } else if (Files.isDirectory(file)) {
      reason = "is a folder; name a file in it";
    } else if (cause instanceof AccessDeniedException) {
      reason = "may not be read by this user";
    } else if (cause instanceof CharacterCodingException) {
      reason = "is not valid UTF-8; save it as UTF-8";
    } else {
      reason = "cannot be read: " + cause.getMessage();
    }
    return Failure.config(Location.of(file.toString()), "the " + role + " file " + reason);
  }

  private static String decode(byte[] bytes, String file) {
    Encoding encoding = Encoding.of(bytes);
    int start = encoding.markLength();
    String text = new String(bytes, start, bytes.length - start, encoding.charset());
    if (text.indexOf('\uFFFD') >= 0) {
      requireValid(ByteBuffer.wrap(bytes, start, bytes.length - start), encoding.charset(), file);
    }
    return text;
  }

  private static void requireValid(ByteBuffer bytes, Charset charset, String file) {
    CharBuffer text = CharBuffer.allocate(bytes.remaining());
    if (charset.newDecoder().decode(bytes, text, true).isError()) {
      String decoded = text.flip().toString();
      int line = 1 + (int) decoded.chars().filter(character -> character == '\n').count();
      throw Failure.config(
          new Location(file, line, decoded.length() - decoded.lastIndexOf('\n')),
          "this character is not valid " + charset + "; save the file as UTF-8");
    }
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }

  private static List<String> siblingsOf(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    String[] names = folder == null ? null : folder.toFile().list();
    return names == null ? List.of() : Arrays.stream(names).sorted().toList();
  }

  private record Encoding(Charset charset, int markLength) {
    static Encoding of(byte[] start) {
      int first = start.length > 0 ? start[0] & 0xFF : -1;
      int second = start.length > 1 ? start[1] & 0xFF : -1;
      if (first == 0xEF && second == 0xBB && start.length > 2 && (start[2] & 0xFF) == 0xBF) {
        return new Encoding(UTF_8, 3);
      } else if ((first == 0xFF && second == 0xFE) || (first > 0 && second == 0)) {
        return new Encoding(StandardCharsets.UTF_16LE, second == 0 ? 0 : 2);
      } else if ((first == 0xFE && second == 0xFF) || (first == 0 && second > 0)) {
        return new Encoding(StandardCharsets.UTF_16BE, first == 0 ? 0 : 2);
      }
      return new Encoding(UTF_8, 0);
    }
  }
}
