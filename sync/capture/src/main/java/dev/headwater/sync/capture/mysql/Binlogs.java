package dev.headwater.sync.capture.mysql;

import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.jdbc.Sessions;
import dev.headwater.sync.failure.SyncError;
import java.util.List;

/** What the server says of its binlog's files. */
record Binlogs(Sessions sessions, Variables variables) {
  Place end() {
    List<Place> found =
        sessions.query(variables.statusQuery(), row -> new Place(row.getString(1), row.getLong(2)));
    if (found.isEmpty()) {
      throw gap("the server no longer writes a binlog");
    }
    return found.get(0);
  }

  long bytesFrom(Place place) {
    long bytes = 0;
    for (Place end : fileEnds()) {
      if (end.order() >= place.order()) {
        bytes += end.offset() - (end.file().equals(place.file()) ? place.offset() : 0);
      }
    }
    return bytes;
  }

  /** That the file has not been written anew shows only once it is read. */
  void require(Bookmark saved) {
    if (!saved.server().equals(variables.identity())) {
      throw gap(
          "the saved position is in the binlog of another server (%s, and this is %s)"
              .formatted(saved.server(), variables.identity()));
    }
    Place place = saved.place();
    List<Place> ends = fileEnds();
    if (ends.stream()
        .noneMatch(end -> end.file().equals(place.file()) && end.offset() >= place.offset())) {
      throw ends.get(0).order() > place.order()
          ? gap("the server has purged " + place.file() + ", which has the saved position")
          : rewritten(place);
    }
  }

  static Failure rewritten(Place saved) {
    return gap("the binlog was reset or cut short, and no longer has the saved position " + saved);
  }

  static Failure gap(String reason) {
    return new Failure(SyncError.LOG_GAP, null, reason);
  }

  private List<Place> fileEnds() {
    return sessions.query("SHOW BINARY LOGS", row -> new Place(row.getString(1), row.getLong(2)));
  }
}
