package dev.headwater.sync.capture.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Position;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.capture.jdbc.Sessions;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.progress.Progress;
import dev.headwater.time.Ticker;
import dev.headwater.value.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Makes, verifies and drops what a server holds for one connection. */
record Replication(Sessions sessions, Slot slot, Publication publication, Progress progress) {
  /** After this time a wait is announced. */
  static final Duration LONG_WAIT = Duration.ofSeconds(5);

  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /**
   * The names that a position was read under count for more than those that would be chosen now.
   */
  static Replication of(
      Sessions sessions,
      Settings settings,
      String database,
      @Nullable Position saved,
      Progress progress,
      Ticker ticker) {
    if (saved != null && !(saved.resume().get("slot") instanceof String)) {
      throw new Failure(
          SyncError.STATE_OF_OTHER_SOURCE, null, "the saved state is not that of PostgreSQL");
    }
    String usual = saved == null ? usualName(database, settings.owner()) : text(saved, "slot");
    String slot = requireNonNullElse(settings.slot(), usual);
    return new Replication(
        sessions,
        new Slot(sessions, slot, ticker),
        new Publication(
            sessions,
            requireNonNullElse(settings.publication(), slot),
            settings.publication() == null),
        progress);
  }

  /** A slot that is there already is from a run that saved nothing, or from before a refresh. */
  Position begin(List<Relation> tables) {
    boolean hasSlot = slot.awaitFree(PATIENCE) != null;
    publication.publish(tables);
    if (hasSlot) {
      slot.drop();
    }
    long place = createSlot();
    progress.notice(
        "made the replication slot %s, which keeps the server's log until a sync has read it"
            .formatted(slot.name()));
    Map<String, @Nullable Object> resume = Values.objectOf("slot", slot.name());
    resume.put("publication", publication.id());
    resume.put("system", system());
    return new Position(place, Instant.now(), resume);
  }

  void resume(Position saved, List<Relation> tables) {
    Slot.Status status = slot.awaitFree(PATIENCE);
    String subject = "the replication slot " + slot.name();
    if (!system().equals(text(saved, "system")) || saved.order() > slot.endOfLog()) {
      throw gap("this server is another than the one that was read, or was restored from a backup");
    } else if (status == null) {
      throw gap(subject + " has been dropped");
    } else if (status.isLost()) {
      throw gap(subject + " has been invalidated, as when it passes max_slot_wal_keep_size");
    } else if (status.confirmed() > saved.order()) {
      throw gap(
          "%s is at %s, ahead of the saved %s, as when another reader uses it or the destination was restored"
              .formatted(subject, Slot.spell(status.confirmed()), Slot.spell(saved.order())));
    } else if (!text(saved, "publication").equals(publication.id())) {
      throw gap("the publication " + publication.name() + " has been dropped or replaced");
    }
    publication.publish(tables);
    if (status.confirmed() < saved.order()) {
      confirm(saved.order());
    }
  }

  /** The second call lets the server drop the log up to what the first has confirmed. */
  void confirm(long place) {
    Slot.Status status = slot.awaitFree(Duration.ofSeconds(2));
    if (status != null && !status.isLost() && status.confirmed() <= place) {
      if (status.confirmed() < place) {
        slot.confirm(place);
      }
      slot.confirm(place);
    }
  }

  List<String> drop() {
    List<String> done = new ArrayList<>();
    Slot.Status status = slot.awaitFree(PATIENCE);
    if (status != null && status.isOurKind()) {
      slot.drop();
      done.add("dropped the replication slot " + slot.name());
    } else {
      done.add("this database has no replication slot " + slot.name());
    }
    if (publication.drop()) {
      done.add("dropped the publication " + publication.name());
    }
    return done;
  }

  private long createSlot() {
    Future<?> notice =
        CompletableFuture.runAsync(
            () ->
                progress.notice(
                    "the new replication slot waits for the server's open transactions to end"),
            CompletableFuture.delayedExecutor(LONG_WAIT.toMillis(), TimeUnit.MILLISECONDS));
    try {
      return slot.create();
    } finally {
      notice.cancel(false);
    }
  }

  String system() {
    return sessions.texts("SELECT system_identifier FROM pg_control_system()").get(0);
  }

  private static String usualName(String database, String owner) {
    String plain = database.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "_");
    String hash = UUID.nameUUIDFromBytes((database + owner).getBytes(UTF_8)).toString();
    return "headwater_"
        + plain.substring(0, Math.min(40, plain.length()))
        + "_"
        + hash.substring(0, 8);
  }

  private static String text(Position position, String name) {
    return String.valueOf(position.resume().get(name));
  }

  private static Failure gap(String cause) {
    return new Failure(SyncError.LOG_GAP, null, cause + ", so changes would be missed");
  }
}
