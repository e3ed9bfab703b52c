package dev.headwater.sync.capture.mysql;

import dev.headwater.sync.capture.mysql.BinlogEvent.Kind;
import java.nio.ByteBuffer;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one event.
 *
 * @param before the cells that each old row has; null for an insert
 * @param after those of each new row; null for a delete
 */
record Images(@Nullable BitSet before, @Nullable BitSet after, ByteBuffer rows) {
  /** Reads on from the event's flags. */
  static Images read(BinlogEvent event, ByteBuffer body) {
    if (event.hasExtraData()) {
      Bytes.skip(body, (int) Bytes.little(body, 2) - 2);
    }
    int width = (int) Bytes.packed(body);
    BitSet before = event.kind() == Kind.INSERT ? null : Bytes.bits(body, width);
    BitSet after = event.kind() == Kind.DELETE ? null : Bytes.bits(body, width);
    return new Images(before, after, event.rest(body));
  }
}
