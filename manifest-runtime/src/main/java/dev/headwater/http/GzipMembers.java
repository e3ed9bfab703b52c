package dev.headwater.http;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/**
 * The content of all the members of a gzip stream. The JDK's reader takes any failure between two
 * members for the end of the data.
 */
final class GzipMembers extends InflaterInputStream {
  private static final int BUFFER = 1 << 14;
  private static final int HAS_HEADER_CHECKSUM = 2;
  private static final int HAS_EXTRA = 4;
  private static final int HAS_NAME = 8;
  private static final int HAS_COMMENT = 16;

  private final DataInputStream fields = new DataInputStream(in);
  private final CRC32 checksum = new CRC32();
  private boolean inMember;

  GzipMembers(InputStream packed) throws IOException {
    super(new PushbackInputStream(packed, BUFFER), new Inflater(true), BUFFER);
    inMember = beginMember();
  }

  @Override
  public int read(byte[] target, int start, int limit) throws IOException {
    while (inMember) {
      int count = super.read(target, start, limit);
      if (count >= 0) {
        checksum.update(target, start, count);
        return count;
      }
      try {
        endMember();
        inMember = beginMember();
      } catch (EOFException cut) {
        throw new EOFException("the gzip data is cut off");
      }
    }
    return -1;
  }

  /** Like other readers, skips zeros and ignores trailing bytes that start no member. */
  private boolean beginMember() throws IOException {
    int first = fields.read();
    while (first == 0) {
      first = fields.read();
    }
    if (first != 0x1f || fields.readUnsignedByte() != 0x8b) {
      return false;
    }
    int flags = fields.readUnsignedShort();
    fields.readFully(new byte[6]);
    if ((flags & HAS_EXTRA) != 0) {
      fields.readFully(new byte[Character.reverseBytes(fields.readChar())]);
    }
    if ((flags & HAS_NAME) != 0) {
      skipText();
    }
    if ((flags & HAS_COMMENT) != 0) {
      skipText();
    }
    if ((flags & HAS_HEADER_CHECKSUM) != 0) {
      fields.readShort();
    }
    return true;
  }

  private void skipText() throws IOException {
    while (fields.readByte() != 0) {}
  }

  private void endMember() throws IOException {
    ((PushbackInputStream) in).unread(buf, len - inf.getRemaining(), inf.getRemaining());
    if (Integer.reverseBytes(fields.readInt()) != (int) checksum.getValue()
        || Integer.reverseBytes(fields.readInt()) != (int) inf.getBytesWritten()) {
      throw new ZipException("the gzip data does not match its checksum");
    }
    checksum.reset();
    inf.reset();
  }

  @Override
  public void close() throws IOException {
    inf.end();
    super.close();
  }
}
