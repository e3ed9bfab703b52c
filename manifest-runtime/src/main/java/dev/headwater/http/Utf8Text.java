package dev.headwater.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.ByteOrderMarks;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what text a response's bytes are. A byte order mark comes first. Without one, valid UTF-8
 * is taken as that, since many responses declare wrongly. Otherwise the declared charset applies.
 */
final class Utf8Text {
  private static final int CHUNK_BYTES = 8192;
  // The JDK's decoder is slow from the first character beyond ASCII, so it gets short stretches.
  private static final int CHUNK_CHARACTERS = 16;
  private static final int STRIDE = 2 * Long.BYTES;
  private static final long BEYOND_ASCII = 0x8080808080808080L;

  private Utf8Text() {}

  /** The text as UTF-8 without a byte order mark. Bytes that are that already are not copied. */
  static Spool of(Spool bytes, @Nullable Charset declared) throws IOException {
    ByteOrderMark mark = ByteOrderMarks.skip(bytes.open()).getBOM();
    Spool text = mark == null ? bytes : bytes.slice(mark.length(), bytes.size() - mark.length());
    if (mark != null && !mark.equals(ByteOrderMark.UTF_8)) {
      return transcode(text, Charset.forName(mark.getCharsetName()));
    } else if (!onlyLooksLikeUtf8(text, declared) && isUtf8(text)) {
      return text;
    } else if (declared == null || declared.equals(UTF_8)) {
      throw new IOException("it is not valid UTF-8, and declares no other charset");
    }
    return transcode(text, declared);
  }

  /** Text in some charsets is valid UTF-8 too, but for NUL or escape characters all through it. */
  private static boolean onlyLooksLikeUtf8(Spool text, @Nullable Charset declared)
      throws IOException {
    String name = declared == null ? "" : declared.name();
    return name.startsWith("ISO-2022")
        || ((name.startsWith("UTF-16") || name.startsWith("UTF-32"))
            && new String(text.open().readNBytes(64), UTF_8).contains("\0"));
  }

  private static boolean isUtf8(Spool text) throws IOException {
    InputStream source = text.open();
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(text.size() + 1, CHUNK_BYTES));
    chunk.order(ByteOrder.nativeOrder());
    CharBuffer discarded = CharBuffer.allocate(CHUNK_CHARACTERS);
    while (true) {
      int count = source.readNBytes(chunk.array(), chunk.position(), chunk.remaining());
      chunk.position(chunk.position() + count).flip();
      CoderResult result;
      do {
        result = decoder.decode(skipAscii(chunk), discarded.clear(), count == 0);
      } while (result.isOverflow());
      if (result.isError() || count == 0) {
        return !result.isError();
      }
      chunk.compact();
    }
  }

  private static ByteBuffer skipAscii(ByteBuffer bytes) {
    int at = bytes.position();
    int last = bytes.limit() - STRIDE;
    while (at <= last
        && ((bytes.getLong(at) | bytes.getLong(at + Long.BYTES)) & BEYOND_ASCII) == 0) {
      at += STRIDE;
    }
    return bytes.position(at);
  }

  private static Spool transcode(Spool text, Charset charset) throws IOException {
    try {
      return Spool.fill(
          ReaderInputStream.builder()
              .setReader(new InputStreamReader(text.open(), charset.newDecoder()))
              .setCharset(UTF_8)
              .get(),
          0);
    } catch (CharacterCodingException malformed) {
      throw new IOException("it is neither valid UTF-8 nor valid " + charset, malformed);
    }
  }
}
