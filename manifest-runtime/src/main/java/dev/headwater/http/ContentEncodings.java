package dev.headwater.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import okhttp3.Headers;
import okio.ByteString;

/** Undoes what a response's Content-Encoding lists. */
final class ContentEncodings {
  private static final int MAX_ENCODINGS = 5;
  private static final int SAMPLE = 256;
  private static final ByteString ZIP_MARK = ByteString.decodeHex("504b0304");
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cntrl}&&[^\\t\\r\\n]]");
  private static final Pattern DOCUMENT = Pattern.compile("^\\uFEFF?\\s*[{\\[<]|\\n");

  private ContentEncodings() {}

  static InputStream undo(InputStream wire, Headers headers) throws IOException {
    String[] encodings =
        String.join(",", headers.values("Content-Encoding"))
            .toLowerCase(Locale.ROOT)
            .split(",", -1);
    if (encodings.length > MAX_ENCODINGS) {
      throw new IOException("Content-Encoding lists more than " + MAX_ENCODINGS + " encodings");
    }
    InputStream content = wire;
    for (int i = encodings.length - 1; i >= 0; i--) {
      content = undo(content, encodings[i]);
    }
    return content;
  }

  private static InputStream undo(InputStream encoded, String encoding) throws IOException {
    if (!encoding.contains("gzip") && !encoding.contains("deflate")) {
      return encoded;
    }
    PushbackInputStream source = new PushbackInputStream(encoded, SAMPLE);
    byte[] sample = source.readNBytes(SAMPLE);
    source.unread(sample);
    ByteString start = ByteString.of(sample);
    if (encoding.contains("gzip")) {
      boolean marked =
          sample.length > 0
              && Body.GZIP_MARK.startsWith(start.substring(0, Math.min(2, sample.length)));
      return marked ? new GzipMembers(source) : source;
    }
    // Servers send "deflate" both with zlib's header and without.
    int mark = sample.length < 2 ? 0 : ByteBuffer.wrap(sample).getChar();
    boolean hasHeader = (mark & 0x0F20) == 0x0800 && mark % 31 == 0;
    if (!hasHeader && isNotDeflated(start)) {
      return source;
    }
    return new InflaterInputStream(source, new Inflater(!hasHeader)) {
      @Override
      public void close() throws IOException {
        inf.end();
        super.close();
      }
    };
  }

  /**
   * Raw deflate has no mark, and that a body fails to inflate may mean that it is damaged. So only
   * what is plainly an archive or text is taken as labelled wrongly.
   */
  private static boolean isNotDeflated(ByteString start) {
    if (start.startsWith(Body.GZIP_MARK) || start.startsWith(ZIP_MARK)) {
      return true;
    }
    String text = start.utf8();
    // A few compressed bytes can be printable by chance, so a short body must show more.
    boolean telling =
        start.size() == SAMPLE
            || text.isBlank()
            || (!text.contains("\uFFFD") && DOCUMENT.matcher(text).find());
    return telling && !CONTROL.matcher(text).find();
  }
}
