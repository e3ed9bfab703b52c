package dev.headwater.sync.capture.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.InflaterInputStream;

/** An event of the binlog, in the layout that the two flavours share. */
final class BinlogEvent {
  private static final int HEADER = 19;
  private static final int CHECKSUM = 4;
  private static final int ARTIFICIAL = 0x20;
  private static final int IGNORABLE = 0x80;
  private static final int FIRST_COMPRESSED = 165;
  private static final int LAST_COMPRESSED = 171;

  enum Kind {
    FORMAT,
    ROTATION,
    HEARTBEAT,
    GTID,
    MARIADB_GTID,
    QUERY,
    LOAD,
    TABLE_MAP,
    INSERT,
    UPDATE,
    PARTIAL_UPDATE,
    DELETE,
    COMMIT,
    XA_PREPARE,
    COMPRESSED_TRANSACTION,
    INCIDENT,
    /** It changes no row. */
    REMARK,
    UNKNOWN
  }

  private final ByteBuffer bytes;
  private final boolean hasChecksum;

  BinlogEvent(byte[] bytes, boolean hasChecksum) {
    this.bytes = littleEndian(bytes);
    this.hasChecksum = hasChecksum;
  }

  /** The bytes of a stream's next event. */
  static byte[] read(InputStream input) throws IOException {
    byte[] header = input.readNBytes(HEADER);
    if (header.length == HEADER) {
      byte[] event = Arrays.copyOf(header, littleEndian(header).getInt(9));
      if (input.readNBytes(event, HEADER, event.length - HEADER) == event.length - HEADER) {
        return event;
      }
    }
    throw new EOFException("the binlog ended within an event");
  }

  int type() {
    return Byte.toUnsignedInt(bytes.get(4));
  }

  Kind kind() {
    return switch (type()) {
      case 2, 165 -> Kind.QUERY;
      case 4 -> Kind.ROTATION;
      case 15 -> Kind.FORMAT;
      case 16 -> Kind.COMMIT;
      case 18 -> Kind.LOAD;
      case 19 -> Kind.TABLE_MAP;
      case 23, 30, 166, 169 -> Kind.INSERT;
      case 24, 31, 167, 170 -> Kind.UPDATE;
      case 25, 32, 168, 171 -> Kind.DELETE;
      case 26 -> Kind.INCIDENT;
      case 27, 41 -> Kind.HEARTBEAT;
      case 33, 34, 42 -> Kind.GTID;
      case 38 -> Kind.XA_PREPARE;
      case 39 -> Kind.PARTIAL_UPDATE;
      case 40 -> Kind.COMPRESSED_TRANSACTION;
      case 162 -> Kind.MARIADB_GTID;
      case 3, 5, 9, 11, 13, 14, 17, 28, 29, 35, 36, 37, 160, 161, 163, 164 -> Kind.REMARK;
      default -> (bytes.getShort(17) & IGNORABLE) == 0 ? Kind.UNKNOWN : Kind.REMARK;
    };
  }

  Instant time() {
    return Instant.ofEpochSecond(Integer.toUnsignedLong(bytes.getInt(0)));
  }

  int length() {
    return bytes.capacity();
  }

  /** Whether it stands at the reader's place in the file, and was not made up for this reader. */
  boolean isInFile() {
    return bytes.getInt(13) != 0 && (bytes.getShort(17) & ARTIFICIAL) == 0;
  }

  /** Where it ends. The header has only 32 bits of that, so an earlier offset gives the others. */
  long end(long earlier) {
    return earlier + Integer.toUnsignedLong(bytes.getInt(13) - (int) earlier);
  }

  /** Tells it from another event at the same place. */
  long fingerprint() {
    return checksumOf(length() - (hasChecksum ? CHECKSUM : 0));
  }

  ByteBuffer body() {
    int length = length() - HEADER - (hasChecksum ? CHECKSUM : 0);
    return bytes.slice(HEADER, length).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Of a format event: whether the other events of its file end in a checksum. */
  boolean announcesChecksums() {
    return bytes.get(length() - CHECKSUM - 1) == 1;
  }

  /** Of a rotation, which may come before any event has said whether there are checksums. */
  String nextFile() {
    int end = length() - CHECKSUM;
    boolean checked = (int) checksumOf(end) == bytes.getInt(end);
    int start = HEADER + Long.BYTES;
    return UTF_8.decode(bytes.slice(start, (checked ? end : length()) - start)).toString();
  }

  /** Of a change to rows: whether a part of its own length comes before the columns. */
  boolean hasExtraData() {
    return (type() >= 30 && type() <= 32) || type() >= 169;
  }

  /** The rest of the body, which MariaDB may have compressed. */
  ByteBuffer rest(ByteBuffer body) {
    if (type() < FIRST_COMPRESSED || type() > LAST_COMPRESSED) {
      return body;
    }
    Bytes.skip(body, body.get() & 7);
    try (InputStream input = new InflaterInputStream(streamOf(body))) {
      return littleEndian(input.readAllBytes());
    } catch (IOException damaged) {
      throw new UncheckedIOException(damaged);
    }
  }

  /** Of a transaction that MySQL has compressed: its events, which have no checksums. */
  InputStream unpack() throws IOException {
    ByteBuffer body = body();
    boolean compressed = true;
    for (long field = Bytes.packed(body); field != 0; field = Bytes.packed(body)) {
      byte[] value = Bytes.take(body, (int) Bytes.packed(body));
      compressed &= field != 2 || value[0] == 0;
    }
    return compressed ? new ZstdInputStream(streamOf(body)) : streamOf(body);
  }

  private long checksumOf(int length) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes.slice(0, length));
    return checksum.getValue();
  }

  private static InputStream streamOf(ByteBuffer rest) {
    return new ByteArrayInputStream(
        rest.array(), rest.arrayOffset() + rest.position(), rest.remaining());
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
