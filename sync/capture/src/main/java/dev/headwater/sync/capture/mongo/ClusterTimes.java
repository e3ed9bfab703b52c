package dev.headwater.sync.capture.mongo;

import dev.headwater.failure.Failure;
import java.time.Instant;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonTimestamp;

/**
 * A place in the oplog is a cluster time as one number. The seconds have no sign and the server
 * keeps the increment below 2^31, so the number is never negative.
 */
final class ClusterTimes {
  private static final int INCREMENT_BITS = 31;

  private ClusterTimes() {}

  static long orderOf(BsonTimestamp time) {
    return (Integer.toUnsignedLong(time.getTime()) << INCREMENT_BITS) | time.getInc();
  }

  static BsonTimestamp timeAt(long order) {
    return new BsonTimestamp((int) (order >> INCREMENT_BITS), (int) (order & Integer.MAX_VALUE));
  }

  static Instant instantAt(long order) {
    return Instant.ofEpochSecond(order >> INCREMENT_BITS);
  }

  /** A resume token begins with a byte that announces a timestamp, and then that timestamp. */
  static long orderOfToken(BsonDocument token) {
    String data = token.get("_data") instanceof BsonString text ? text.getValue() : "";
    if (!data.startsWith("82") || data.length() < 18) {
      throw Failure.system(
          null,
          "the server's resume tokens are not MongoDB's, so its log cannot be read; set \"log\" to false");
    }
    return orderOf(new BsonTimestamp(Long.parseUnsignedLong(data, 2, 18, 16)));
  }
}
