package dev.headwater.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import okhttp3.Headers;
import okhttp3.MediaType;
import okio.Buffer;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** A response's bytes, with their transport encoding undone. */
public final class Body implements AutoCloseable {
  private static final ByteString UTF_8_MARK = ByteString.decodeHex("efbbbf");
  private static final ByteString UTF_16LE_MARK = ByteString.decodeHex("fffe");
  private static final ByteString UTF_16BE_MARK = ByteString.decodeHex("feff");
  private static final ByteString UTF_32LE_MARK = ByteString.decodeHex("fffe0000");
  private static final ByteString UTF_32BE_MARK = ByteString.decodeHex("0000feff");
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
    Inflation inflation = new Inflation(1);
    InputStream packed = inflation.packed(wire);
    try (wire;
        InputStream content = ContentEncodings.undo(packed, headers)) {
      Body body =
          inflation.receive(content, charsetOf(headers), content == packed ? expectedSize : 0);
      try {
        // Compressed data can end in good order where the response does not.
        if (content != packed) {
          packed.transferTo(OutputStream.nullOutputStream());
        }
        if (inflation.consumed() < expectedSize) {
          throw new EOFException("the body is shorter than its Content-Length");
        }
        return body;
      } catch (IOException cut) {
        body.close();
        throw cut;
      }
    }
  }

  static @Nullable Charset charsetOf(Headers headers) {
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
      Inflation inflation = inflation();
      try (InputStream content = new GzipMembers(inflation.packed(bytes.open()))) {
        gunzipped = inflation.receive(content, declared);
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
  public Inflation inflation() {
    return new Inflation(expansion);
  }

  /**
   * The body as UTF-8 without a byte order mark. Valid UTF-8 is taken as that whatever the response
   * declares, since many declare wrongly.
   */
  public synchronized Spool utf8() throws IOException {
    if (utf8 == null) {
      ByteString start = ByteString.of(bytes.open().readNBytes(64));
      if (start.startsWith(UTF_32LE_MARK) || start.startsWith(UTF_32BE_MARK)) {
        utf8 = transcode(Charset.forName("UTF-32"));
      } else if (start.startsWith(UTF_16LE_MARK) || start.startsWith(UTF_16BE_MARK)) {
        utf8 = transcode(StandardCharsets.UTF_16);
      } else if (mimicsUtf8(start) || !Utf8Check.passes(bytes)) {
        if (declared == null || declared.equals(UTF_8)) {
          throw new IOException("it is not valid UTF-8, and declares no other charset");
        }
        utf8 = transcode(declared);
      } else {
        utf8 = start.startsWith(UTF_8_MARK) ? Spool.fill(bytes.open(3, bytes.size() - 3)) : bytes;
      }
    }
    return utf8;
  }

  /** The start of the body as text, for messages. It never fails. */
  public String preview(int mostBytes) {
    try {
      return new String(bytes.open().readNBytes(mostBytes), UTF_8);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** Equal for equal bodies, and almost never for different ones. */
  public long fingerprint() {
    CRC32C checksum = new CRC32C();
    try {
      bytes.open().transferTo(new CheckedOutputStream(OutputStream.nullOutputStream(), checksum));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return (bytes.size() << 32) ^ checksum.getValue();
  }

  /** Text in some charsets is valid UTF-8 too, but for NUL or escape characters all through it. */
  private boolean mimicsUtf8(ByteString start) {
    String name = declared == null ? "" : declared.name();
    return name.startsWith("ISO-2022")
        || ((name.startsWith("UTF-16") || name.startsWith("UTF-32"))
            && start.indexOf(new byte[] {0}) >= 0);
  }

  private Spool transcode(Charset charset) throws IOException {
    Reader text = new InputStreamReader(bytes.open(), charset.newDecoder());
    try {
      return Spool.fill(new Utf8Stream(text));
    } catch (CharacterCodingException malformed) {
      throw new IOException("it is neither valid UTF-8 nor valid " + charset, malformed);
    }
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

  private static final class Utf8Stream extends InputStream {
    private final Reader text;
    private final Buffer pending = new Buffer();
    private final Writer encoder = new OutputStreamWriter(pending.outputStream(), UTF_8);
    private final char[] chunk = new char[4096];

    Utf8Stream(Reader text) {
      this.text = text;
    }

    @Override
    public int read() throws IOException {
      return refill() ? pending.readByte() & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int start, int most) throws IOException {
      return refill() ? pending.read(target, start, most) : -1;
    }

    private boolean refill() throws IOException {
      while (pending.size() == 0) {
        int count = text.read(chunk);
        if (count < 0) {
          return false;
        }
        encoder.write(chunk, 0, count);
        encoder.flush();
      }
      return true;
    }
  }
}
