package dev.headwater.sync.capture.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.BitSet;

/** Reads the binlog's numbers and strings. */
final class Bytes {
  private Bytes() {}

  static long little(ByteBuffer input, int length) {
    long value = 0;
    for (int i = 0; i < length; i++) {
      value |= Byte.toUnsignedLong(input.get()) << (8 * i);
    }
    return value;
  }

  static long big(ByteBuffer input, int length) {
    long value = 0;
    for (int i = 0; i < length; i++) {
      value = (value << 8) | Byte.toUnsignedLong(input.get());
    }
    return value;
  }

  /** A number whose first byte is either all of it, or tells its length. */
  static long packed(ByteBuffer input) {
    int first = Byte.toUnsignedInt(input.get());
    return switch (first) {
      case 252 -> little(input, 2);
      case 253 -> little(input, 3);
      case 254 -> little(input, 8);
      default -> first;
    };
  }

  static byte[] take(ByteBuffer input, int length) {
    byte[] bytes = new byte[length];
    input.get(bytes);
    return bytes;
  }

  static BitSet bits(ByteBuffer input, int count) {
    BitSet bits = BitSet.valueOf(take(input, (count + 7) / 8));
    bits.clear(count, count + 8);
    return bits;
  }

  /** A name of this length, and the NUL after it. */
  static String name(ByteBuffer input, int length) {
    return new String(take(input, length + 1), 0, length, UTF_8);
  }

  static void skip(ByteBuffer input, int length) {
    input.position(input.position() + length);
  }
}
