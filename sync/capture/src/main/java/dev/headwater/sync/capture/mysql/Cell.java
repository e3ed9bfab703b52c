package dev.headwater.sync.capture.mysql;

import com.github.shyiko.mysql.binlog.event.deserialization.AbstractRowsEventDataDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.ColumnType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the binlog stores one column's values.
 *
 * @param size in bytes, digits of a fraction or a decimal's precision, as the type needs
 */
record Cell(ColumnType type, int size, int scale) {
  /** Reads on from the name in a table map. Returns null if a column's type is unknown. */
  static @Nullable List<Cell> allOf(ByteBuffer body) {
    byte[] codes = Bytes.take(body, (int) Bytes.packed(body));
    long unusedLength = Bytes.packed(body);
    List<Cell> cells = new ArrayList<>();
    for (byte code : codes) {
      Cell cell = of(code, body);
      if (cell == null) {
        return null;
      }
      cells.add(cell);
    }
    return cells;
  }

  /** Reads one image of a row, which has only the present cells. The others are null. */
  static @Nullable Object[] readAll(List<Cell> cells, ByteBuffer rows, BitSet present) {
    @Nullable Object[] values = new Object[cells.size()];
    BitSet nulls = Bytes.bits(rows, present.cardinality());
    int read = 0;
    for (int i = present.nextSetBit(0); i >= 0; i = present.nextSetBit(i + 1)) {
      values[i] = nulls.get(read++) ? null : cells.get(i).read(rows);
    }
    return values;
  }

  /** Reads a column's part of a table map's metadata. Returns null if the type is unknown. */
  private static @Nullable Cell of(byte code, ByteBuffer metadata) {
    ColumnType type = ColumnType.byCode(Byte.toUnsignedInt(code));
    if (type == null) {
      return null;
    }
    return switch (type) {
      case TINY, YEAR -> new Cell(type, 1, 0);
      case SHORT -> new Cell(type, 2, 0);
      case INT24, DATE -> new Cell(type, 3, 0);
      case LONG -> new Cell(type, 4, 0);
      case LONGLONG -> new Cell(type, 8, 0);
      case FLOAT, DOUBLE, BLOB, GEOMETRY, JSON, VECTOR, TIME_V2, DATETIME_V2, TIMESTAMP_V2 ->
          new Cell(type, metadata.get(), 0);
      case NEWDECIMAL -> new Cell(type, metadata.get(), metadata.get());
      case VARCHAR -> new Cell(type, Bytes.little(metadata, 2) < 256 ? 1 : 2, 0);
      case BIT -> new Cell(type, Integer.signum(metadata.get()) + metadata.get(), 0);
      case STRING -> ofFixedLength((int) Bytes.little(metadata, 1), metadata.get());
      default -> null;
    };
  }

  /** A whole number without its sign as a Long, a time as the server prints it, text as bytes. */
  private Object read(ByteBuffer row) {
    return switch (type) {
      case TINY, SHORT, INT24, LONG, LONGLONG, YEAR, ENUM, SET -> Bytes.little(row, size);
      case BIT -> Bytes.big(row, size);
      case FLOAT -> (double) row.getFloat();
      case DOUBLE -> row.getDouble();
      case NEWDECIMAL -> decimal(size, scale, row);
      case DATE -> Times.date(row);
      case TIME_V2 -> Times.time(row, size);
      case DATETIME_V2 -> Times.dateTime(row, size);
      case TIMESTAMP_V2 -> Times.timestamp(row, size);
      default -> Bytes.take(row, (int) Bytes.little(row, size));
    };
  }

  static BigDecimal decimal(int precision, int scale, ByteBuffer input) {
    byte[] digits = Bytes.take(input, bytesFor(precision - scale) + bytesFor(scale));
    return AbstractRowsEventDataDeserializer.asBigDecimal(precision, scale, digits).setScale(scale);
  }

  /** Nine digits take four bytes. */
  private static int bytesFor(int digits) {
    return digits / 9 * 4 + (digits % 9 + 1) / 2;
  }

  /** Two bits of the real type are cleared if a CHAR may be longer than 255 bytes. */
  private static Cell ofFixedLength(int realType, byte length) {
    if (realType == ColumnType.ENUM.getCode() || realType == ColumnType.SET.getCode()) {
      return new Cell(ColumnType.byCode(realType), length, 0);
    }
    return new Cell(ColumnType.STRING, realType == ColumnType.STRING.getCode() ? 1 : 2, 0);
  }
}
