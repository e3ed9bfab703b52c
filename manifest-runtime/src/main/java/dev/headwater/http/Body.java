package dev.headwater.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import okhttp3.Headers;
import okhttp3.MediaType;
import okio.ByteString;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** A response's bytes, with their transport encoding undone. */
public final class Body implements AutoCloseable {
  static final ByteString GZIP_MARK = ByteString.decodeHex("1f8b");

  private final Spool bytes;
  private final @Nullable Charset declared;
  private final double expansion;
  private @Nullable Spool utf8;
  private volatile @Nullable Object view;
  // Lazy views read these, so they live as long as this body does.
  private final Map<Charset, Body> redeclared = new HashMap<>();
  private @Nullable Body gunzipped;

  public Body(Spool bytes, @Nullable Charset declared) {
    this(bytes, declared, 1);
  }

  /** Also takes how many times larger decompression has made the bytes. */
  Body(Spool bytes, @Nullable Charset declared, double expansion) {
    this.expansion = expansion;
    this.bytes = bytes;
    this.declared = declared;
  }

  public static Body of(String text) {
    return new Body(Spool.of(text.getBytes(UTF_8)), UTF_8);
  }

  /** Receives a body to its end. A size that is not known is given as 0 or less. */
  static Body receive(InputStream wire, Headers headers, long expectedSize) throws IOException {
    DecompressionGuard guard = new DecompressionGuard(1);
    InputStream packed = guard.packed(wire);
    try (wire;
        InputStream content = ContentEncodings.undo(packed, headers)) {
      Body body = guard.receive(content, charsetOf(headers), content == packed ? expectedSize : 0);
      try {
        // Compressed data can end in good order where the response does not.
        if (content != packed) {
          packed.transferTo(OutputStream.nullOutputStream());
        }
        if (guard.consumed() < expectedSize) {
          throw new EOFException("the body is shorter than its Content-Length");
        }
        return body;
      } catch (IOException cut) {
        body.close();
        throw cut;
      }
    }
  }

  public static @Nullable Charset charsetOf(Headers headers) {
    MediaType type = MediaType.parse(requireNonNullElse(headers.get("Content-Type"), ""));
    return type == null ? null : type.charset();
  }

  public Spool bytes() {
    return bytes;
  }

  /** Keeps a read-only view of the body's JSON that came about while it was decoded. */
  public void keepView(@Nullable Object json) {
    view = json;
  }

  public @Nullable Object keptView() {
    return view;
  }

  /** The content of a gzip file, or this body if it is none. It is closed with this one. */
  public synchronized Body gunzipped() throws IOException {
    if (gunzipped == null && ByteString.of(bytes.open().readNBytes(2)).equals(GZIP_MARK)) {
      DecompressionGuard guard = decompressionGuard();
      try (InputStream content = new GzipMembers(guard.packed(bytes.open()))) {
        gunzipped = guard.receive(content, declared);
      } catch (IOException damaged) {
        throw new IOException("the gzip data is damaged or cut off", damaged);
      }
    }
    return gunzipped == null ? this : gunzipped;
  }

  /** The same bytes, declared to be in another charset. It is closed with this one. */
  public synchronized Body declaring(Charset charset) {
    return redeclared.computeIfAbsent(charset, unused -> new Body(bytes, charset, expansion));
  }

  /** Guards a decompression of these bytes. */
  public DecompressionGuard decompressionGuard() {
    return new DecompressionGuard(expansion);
  }

  /** The body as UTF-8 without a byte order mark. It is closed with this one. */
  public synchronized Spool utf8() throws IOException {
    if (utf8 == null) {
      utf8 = Utf8Text.of(bytes, declared);
    }
    return utf8;
  }

  /** The start of the body as text, for messages. It never fails. */
  public String preview(int maxBytes) {
    return new String(Uncheck.get(() -> bytes.open().readNBytes(maxBytes)), UTF_8);
  }

  /** Equal for equal bodies, and almost never for different ones. */
  public long fingerprint() {
    CRC32C checksum = new CRC32C();
    OutputStream summed = new CheckedOutputStream(OutputStream.nullOutputStream(), checksum);
    Uncheck.run(() -> bytes.open().transferTo(summed));
    return (bytes.size() << 32) ^ checksum.getValue();
  }

  @Override
  public synchronized void close() {
    bytes.close();
    if (utf8 != null) {
      utf8.close();
    }
    if (gunzipped != null) {
      gunzipped.close();
    }
    redeclared.values().forEach(Body::close);
  }
}
