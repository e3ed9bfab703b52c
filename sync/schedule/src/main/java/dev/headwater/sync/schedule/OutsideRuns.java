package dev.headwater.sync.schedule;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.headwater.sync.file.ConnectionDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Tells a folder's server of syncs from cron or a terminal, by the date of a file. */
public final class OutsideRuns {
  private OutsideRuns() {}

  /** Makes no folder, so it leaves nothing where no server has been. */
  public static void noteSuccess(ConnectionDocument document) {
    try (StateFolder state = new StateFolder(document.folder(), unused -> {})) {
      Files.writeString(mark(state, document.name()), "\n", CREATE, NOFOLLOW_LINKS);
    } catch (IOException noServer) {
      // At worst, a server takes the connection for staler than it is.
    }
  }

  /** The later of a success that the server saw and the last that it did not. */
  static @Nullable Instant lastSuccess(
      StateFolder state, String connection, @Nullable Instant seen) {
    try {
      Instant noted =
          Instant.ofEpochMilli(Files.getLastModifiedTime(mark(state, connection)).toMillis());
      return seen == null || noted.isAfter(seen) ? noted : seen;
    } catch (IOException none) {
      return seen;
    }
  }

  private static Path mark(StateFolder state, String connection) throws IOException {
    return state.file(connection + ".synced");
  }
}
