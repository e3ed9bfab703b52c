package dev.headwater.sync.capture.postgres;

import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a removal from dropping another reader's slot, and from passing for done while the
 * connection's own slot stays.
 *
 * @param chosen whether the settings name the slot, as those of a copied file would too
 */
record Ownership(Replication replication, boolean chosen) {
  void require(@Nullable Position saved) {
    if (saved == null) {
      requireWithoutState();
      return;
    }
    Slot.Status status = replication.slot().status();
    String read = String.valueOf(saved.resume().get("slot"));
    if (!replication.system().equals(saved.resume().get("system"))
        || (status != null && !status.isOurKind())) {
      throw refusal(
          "the replication slot %s was made in another database than this one. To drop it, run this there: %s"
              .formatted(read, Slot.dropStatement(read)));
    } else if (!read.equals(replication.slot().name())) {
      throw refusal(
          "this connection has read the replication slot %s, so set \"slot\" to that"
              .formatted(read));
    }
  }

  private void requireWithoutState() {
    Slot slot = replication.slot();
    boolean exists = slot.status() != null;
    List<String> doubtful = exists ? List.of(slot.name()) : slot.idleOthers();
    if (!doubtful.isEmpty() && (chosen || !exists)) {
      throw refusal(
          "no state in this destination names a replication slot, as when the connection is new, was renamed or had another destination. The database has %s, which another connection may need. To drop one that none needs, run %s"
              .formatted(
                  String.join(", ", doubtful),
                  Slot.dropStatement(doubtful.size() == 1 ? doubtful.get(0) : "NAME")));
    }
  }

  private static Failure refusal(String reason) {
    return Failure.config(null, reason);
  }
}
