package dev.headwater.sync.capture.mysql;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/** Prints MariaDB's UUID, INET4 and INET6 as MariaDB does. */
final class Addresses {
  private static final int GROUPS = 8;

  private Addresses() {}

  static String uuid(byte[] bytes) {
    ByteBuffer halves = ByteBuffer.wrap(bytes);
    return new UUID(halves.getLong(), halves.getLong()).toString();
  }

  /** Prints the last four bytes. */
  static String version4(byte[] bytes) {
    StringJoiner text = new StringJoiner(".");
    for (int i = bytes.length - 4; i < bytes.length; i++) {
      text.add(String.valueOf(Byte.toUnsignedInt(bytes[i])));
    }
    return text.toString();
  }

  static String version6(byte[] bytes) {
    ByteBuffer input = ByteBuffer.wrap(bytes);
    List<String> groups = new ArrayList<>();
    int gapEnd = 0;
    int gap = 0;
    int zeros = 0;
    while (groups.size() < GROUPS) {
      long group = Bytes.big(input, 2);
      groups.add(Long.toHexString(group));
      zeros = group == 0 ? zeros + 1 : 0;
      if (zeros > gap) {
        gap = zeros;
        gapEnd = groups.size();
      }
    }
    if (gap == 0) {
      return String.join(":", groups);
    } else if (gap == gapEnd && (gap == 6 || (gap == 5 && groups.get(5).equals("ffff")))) {
      return (gap == 6 ? "::" : "::ffff:") + version4(bytes);
    }
    return String.join(":", groups.subList(0, gapEnd - gap))
        + "::"
        + String.join(":", groups.subList(gapEnd, GROUPS));
  }
}
