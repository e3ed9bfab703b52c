package dev.headwater.sync.capture.mysql;

import dev.headwater.sync.capture.database.Position;
import dev.headwater.value.Values;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A place, and what tells the binlog that has it from another with the same names.
 *
 * @param created when the file was begun, in seconds
 * @param lastLength that of the event which ends here; 0 if it is not known
 */
record Bookmark(String server, Place place, long created, long lastLength, long lastFingerprint) {
  static Bookmark of(Position position) {
    Map<String, @Nullable Object> resume = position.resume();
    if (resume.get("server") instanceof String server
        && resume.get("file") instanceof String file
        && resume.get("created") instanceof Long created
        && resume.get("last_length") instanceof Long length
        && resume.get("last_fingerprint") instanceof Long fingerprint) {
      return new Bookmark(server, Place.of(position.order(), file), created, length, fingerprint);
    }
    throw Binlogs.gap("the saved position is not one of a binlog");
  }

  Map<String, @Nullable Object> write() {
    Map<String, @Nullable Object> resume = Values.objectOf("server", server);
    resume.put("file", place.file());
    resume.put("created", created);
    resume.put("last_length", lastLength);
    resume.put("last_fingerprint", lastFingerprint);
    return resume;
  }
}
