package dev.headwater.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Locale;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import okhttp3.Headers;

/** Undoes what a response's Content-Encoding lists. */
final class ContentEncodings {
  private static final int MOST = 5;

  private ContentEncodings() {}

  static InputStream undo(InputStream wire, Headers headers) throws IOException {
    String[] encodings =
        String.join(",", headers.values("Content-Encoding"))
            .toLowerCase(Locale.ROOT)
            .split(",", -1);
    if (encodings.length > MOST) {
      throw new IOException("Content-Encoding lists more than " + MOST + " encodings");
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
    PushbackInputStream source = new PushbackInputStream(encoded, 2);
    byte[] start = source.readNBytes(2);
    source.unread(start);
    if (start.length < 2) {
      return source;
    }
    int mark = ((start[0] & 0xFF) << 8) | (start[1] & 0xFF);
    if (encoding.contains("gzip")) {
      return mark == 0x1f8b ? new GzipMembers(source) : source;
    }
    // Servers send "deflate" both with zlib's header and without.
    boolean hasHeader = (mark & 0x0F20) == 0x0800 && mark % 31 == 0;
    return new InflaterInputStream(source, new Inflater(!hasHeader)) {
      @Override
      public void close() throws IOException {
        inf.end();
        super.close();
      }
    };
  }
}
