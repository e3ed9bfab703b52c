package dev.headwater.document;

import static java.nio.charset.CodingErrorAction.REPLACE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a user's text file: UTF-8, unless a byte order mark says otherwise. */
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
      StringWriter text = new StringWriter(bytes.length);
      decode(new ByteArrayInputStream(bytes), file).transferTo(text);
      return text.toString();
    } catch (IOException unreadable) {
      throw failure(file, role, unreadable);
    }
  }

  /** Opens a file that may be too large to hold. Bytes that are no text throw a {@link Failure}. */
  public static BufferedReader open(Path file) throws IOException {
    return new BufferedReader(decode(Files.newInputStream(file), file));
  }

  /** The encoding of a file with these bytes. */
  public static Charset charsetOf(byte[] bytes) {
    return charsetOf(markOf(bytes));
  }

  /** The bytes of a text in the encoding of an earlier version, with its byte order mark. */
  public static byte[] encodeLike(byte[] earlier, String text) {
    ByteOrderMark mark = markOf(earlier);
    return (mark == null ? text : ByteOrderMark.UTF_BOM + text).getBytes(charsetOf(mark));
  }

  /** Says why a file could not be read. */
  public static Failure failure(Path file, String role, IOException cause) {
    String reason;
    if (cause instanceof NoSuchFileException) {
      String name = String.valueOf(file.getFileName());
      reason = "does not exist" + Suggestions.didYouMean(name, siblingsOf(file));
    } else if (Files.isDirectory(file)) {
      reason = "is a folder; name a file in it";
    } else if (cause instanceof AccessDeniedException) {
      reason = "may not be read by this user";
    } else {
      reason = "cannot be read: " + cause.getMessage();
    }
    return Failure.config(Location.of(file.toString()), "the " + role + " file " + reason);
  }

  private static Reader decode(InputStream bytes, Path file) throws IOException {
    BOMInputStream text = ByteOrderMarks.skip(bytes);
    return new StrictReader(text, charsetOf(text.getBOM()), file.toString());
  }

  private static @Nullable ByteOrderMark markOf(byte[] bytes) {
    try {
      return ByteOrderMarks.skip(new ByteArrayInputStream(bytes)).getBOM();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static Charset charsetOf(@Nullable ByteOrderMark mark) {
    return mark == null ? UTF_8 : Charset.forName(mark.getCharsetName());
  }

  private static List<String> siblingsOf(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    String[] names = folder == null ? null : folder.toFile().list();
    return names == null ? List.of() : Arrays.stream(names).sorted().toList();
  }

  /**
   * Fails at the line and column of bad bytes, which a decoder's own exception does not tell. They
   * are decoded as NUL, which no text holds either.
   */
  private static final class StrictReader extends InputStreamReader {
    private final Charset charset;
    private final String file;
    private int line = 1;
    private int column = 1;

    StrictReader(InputStream bytes, Charset charset, String file) {
      super(bytes, charset.newDecoder().onMalformedInput(REPLACE).replaceWith("\0"));
      this.charset = charset;
      this.file = file;
    }

    @Override
    public int read(char[] target, int start, int length) throws IOException {
      int count = super.read(target, start, length);
      for (int at = start; at < start + count; at++) {
        if (target[at] == 0) {
          throw Failure.config(
              new Location(file, line, column),
              "this character is not valid " + charset + "; save the file as UTF-8");
        } else if (target[at] == '\n') {
          line++;
          column = 0;
        }
        column++;
      }
      return count;
    }
  }
}
