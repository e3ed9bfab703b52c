package dev.headwater.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.decoding.ZipArchive;
import dev.headwater.document.ByteOrderMarks;
import dev.headwater.failure.Failure;
import dev.headwater.http.Body;
import dev.headwater.http.Spool;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Edits the text in a body, through its compression and its charset. */
final class RecordedBodies {
  static final int MAX_BYTES = 64 << 20;

  private static final int MAX_DEPTH = 4;

  private RecordedBodies() {}

  /** Returns the body itself if the edit changes nothing. */
  static byte[] edit(byte[] body, @Nullable Charset declared, UnaryOperator<String> edit) {
    return edit(body, declared, edit, 0);
  }

  static String extensionOf(byte[] body) {
    String start = startOf(body);
    if (start.startsWith("1f8b")) {
      return "gz";
    } else if (start.matches("504b(0304|0708)")) {
      return "zip";
    } else if (start.matches("(7b|5b).*")) {
      return "json";
    }
    return start.startsWith("3c") ? "xml" : "txt";
  }

  static byte[] readWhole(InputStream source) throws IOException {
    byte[] bytes = source.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw Failure.config(
          null, "a response above 64 MB cannot be recorded; ask for smaller pages or less time");
    }
    return bytes;
  }

  private static byte[] edit(
      byte[] body, @Nullable Charset declared, UnaryOperator<String> edit, int depth) {
    UnaryOperator<byte[]> inner = content -> edit(content, declared, edit, depth + 1);
    try {
      return switch (extensionOf(body)) {
        case "gz" -> depth < MAX_DEPTH ? editGzip(body, inner) : unsearchable(body);
        case "zip" -> depth < MAX_DEPTH ? editZip(body, inner, edit) : unsearchable(body);
        default -> editText(body, declared, edit);
      };
    } catch (IOException | IllegalArgumentException damaged) {
      return unsearchable(body);
    }
  }

  /** What cannot be searched is cut to its first bytes, which are as unreadable as it was. */
  private static byte[] unsearchable(byte[] body) {
    return Arrays.copyOf(body, Math.min(4, body.length));
  }

  private static byte[] editGzip(byte[] body, UnaryOperator<byte[]> edit) throws IOException {
    byte[] content;
    try (InputStream source = new GZIPInputStream(new ByteArrayInputStream(body))) {
      content = readWhole(source);
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream target = new GZIPOutputStream(packed)) {
      target.write(edit.apply(content));
    }
    return packed.toByteArray();
  }

  private static byte[] editZip(byte[] body, UnaryOperator<byte[]> edit, UnaryOperator<String> name)
      throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    Set<String> taken = new HashSet<>();
    try (ZipOutputStream target = new ZipOutputStream(packed)) {
      ZipArchive.forEachFile(
          new Body(Spool.of(body), null),
          (path, file) -> {
            // Java writes no name twice, though archives may hold one twice and redaction may too.
            String unique = name.apply(path);
            while (!taken.add(unique)) {
              unique = taken.size() + "/" + unique;
            }
            target.putNextEntry(new ZipEntry(unique));
            target.write(edit.apply(readWhole(file.bytes().open())));
          });
    }
    return packed.toByteArray();
  }

  private static byte[] editText(
      byte[] body, @Nullable Charset declared, UnaryOperator<String> edit) throws IOException {
    BOMInputStream marked = ByteOrderMarks.skip(new ByteArrayInputStream(body));
    byte[] content = marked.readAllBytes();
    Charset charset =
        marked.hasBOM() && !marked.hasBOM(ByteOrderMark.UTF_8)
            ? Charset.forName(marked.getBOMCharsetName())
            : charsetOf(content, declared);
    String text = new String(content, charset);
    String edited = edit.apply(text);
    byte[] mark = Arrays.copyOf(body, body.length - content.length);
    return edited.equals(text) ? body : ArrayUtils.addAll(mark, edited.getBytes(charset));
  }

  /**
   * A manifest may name a charset that the response does not, so wide text is known by its zeros.
   * ISO 8859-1 stands in for any other, since it keeps every byte and reads ASCII right.
   */
  private static Charset charsetOf(byte[] body, @Nullable Charset declared) {
    String start = startOf(body);
    if (start.matches("00[^0].00..|[^0].00[^0].00")) {
      return start.startsWith("00") ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
    }
    Charset wide = Charset.forName(start.startsWith("00") ? "UTF-32BE" : "UTF-32LE");
    return Stream.of(wide, UTF_8, declared)
        .filter(charset -> charset != null && charset.canEncode())
        .filter(charset -> Arrays.equals(new String(body, charset).getBytes(charset), body))
        .findFirst()
        .orElse(ISO_8859_1);
  }

  private static String startOf(byte[] body) {
    return HexFormat.of().formatHex(body, 0, Math.min(4, body.length));
  }
}
