package dev.headwater.sync.temporal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headwater.document.AtomicFiles;
import dev.headwater.document.PrivateFolders;
import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.sync.schedule.ScheduleError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** How far the server has copied Temporal's histories into its journal. It outlives a restart. */
final class Bookmarks {
  private static final int VERSION = 1;
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * The place in a connection's latest workflow.
   *
   * @param ended how many of its attempts have their result in the journal
   * @param open the journal's id for the attempt after those, or 0
   * @param logged how many of that attempt's messages are in its log
   */
  record Place(String runId, long startMillis, int ended, long open, int logged, boolean closed) {
    Place opened(long id) {
      return new Place(runId, startMillis, ended, id, 0, false);
    }

    Place loggedUpTo(int count) {
      return new Place(runId, startMillis, ended, open, count, false);
    }

    Place afterAttempt() {
      return new Place(runId, startMillis, ended + 1, 0, 0, false);
    }

    Place afterWorkflow() {
      return new Place(runId, startMillis, ended, 0, 0, true);
    }
  }

  record Stored(int version, String server, long readUpTo, Map<String, Place> places) {}

  private final Path file;
  private final String server;
  private final Map<String, Place> places = new HashMap<>();
  private Stored saved;

  Bookmarks(Path folder) {
    file = folder.resolve(".headwater/temporal.json");
    if (Files.exists(file)) {
      saved = read(file);
    } else {
      saved =
          new Stored(VERSION, UUID.randomUUID().toString(), System.currentTimeMillis(), Map.of());
      write(saved);
    }
    server = saved.server();
    places.putAll(saved.places());
  }

  /** Tells this folder's server from that of another with the same name. */
  String server() {
    return server;
  }

  /** All workflows that closed before then are in the journal. */
  Instant readUpTo() {
    return Instant.ofEpochMilli(saved.readUpTo());
  }

  /** By connection. Changes last once they are saved. */
  Map<String, Place> places() {
    return places;
  }

  void save(Instant readUpTo) {
    if (!places.equals(saved.places()) || readUpTo.isAfter(readUpTo().plusSeconds(60))) {
      Stored next = new Stored(VERSION, server, readUpTo.toEpochMilli(), Map.copyOf(places));
      write(next);
      saved = next;
    }
  }

  private void write(Stored stored) {
    try {
      PrivateFolders.ensure(requireNonNull(file.getParent()));
      AtomicFiles.writePrivate(file, JSON.writeValueAsBytes(stored));
    } catch (IOException refused) {
      throw new Failure(
          ScheduleError.UNAVAILABLE, null, "cannot write " + file + ": " + refused.getMessage());
    }
  }

  private static Stored read(Path file) {
    String text = TextFiles.read(file, "state");
    try {
      if (JSON.readTree(text).path("version").asInt() > VERSION) {
        throw Failure.config(null, "a newer Headwater wrote " + file + "; upgrade this one");
      }
      Stored stored = JSON.readValue(text, Stored.class);
      if (stored != null && stored.server() != null && stored.places() != null) {
        return stored;
      }
    } catch (IOException damaged) {
      // It is reported below.
    }
    throw Failure.config(null, file + " is damaged; delete it, which costs no synced data");
  }
}
