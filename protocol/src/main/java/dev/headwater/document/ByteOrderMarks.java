package dev.headwater.document;

import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.BOMInputStream;

/** The byte order marks that files and responses may start with. */
public final class ByteOrderMarks {
  private ByteOrderMarks() {}

  /** The bytes after the mark. The stream tells which mark it was, if there was one. */
  public static BOMInputStream skip(InputStream bytes) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(bytes)
        .setByteOrderMarks(UTF_32LE, UTF_32BE, UTF_8, UTF_16LE, UTF_16BE)
        .get();
  }
}
