package dev.headwater.sync.capture.mysql;

import dev.headwater.sync.capture.debezium.DebeziumFeed;
import dev.headwater.sync.capture.mysql.BinlogEvent.Kind;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Gives the events of a server's binlog one by one, and knows the place of each. */
final class BinlogReader implements AutoCloseable {
  private static final long FIRST_OFFSET = 4;
  // A reader can ask for no higher offset. A file that has grown past it is followed by the next.
  private static final long MAX_OFFSET = 0xffffffffL;

  private final DebeziumFeed feed;
  private final String identity;
  private String file;
  private long created;
  private long start;
  private long end;
  private boolean hasChecksums;
  private @Nullable BinlogEvent last;
  private @Nullable InputStream unpacked;

  BinlogReader(MysqlServer server, String identity, Place place) {
    this.identity = identity;
    this.file = place.file();
    this.end = place.offset();
    this.feed = new DebeziumFeed(server.connector(file, end), null, server::explain);
  }

  /** Waits until the server has said which file it is sending. */
  void awaitFile() {
    while (created == 0) {
      BinlogEvent unused = next(Duration.ofSeconds(1));
    }
  }

  /** Null if none comes in time. The events of a compressed transaction all have its place. */
  @Nullable BinlogEvent next(Duration timeout) {
    try {
      return unpacked == null ? nextInFile(timeout) : nextUnpacked(unpacked);
    } catch (IOException damaged) {
      throw Binlogs.gap("the binlog is damaged at " + place() + ": " + damaged.getMessage());
    }
  }

  /** Where the last event begins. */
  Place place() {
    return new Place(file, start);
  }

  /** Whether a reader could begin after the last event. */
  boolean isResumable() {
    return unpacked == null && end <= MAX_OFFSET;
  }

  /** Where the last event ends. The server changes a file's first events as it sends them. */
  Bookmark bookmark() {
    Place place = new Place(file, end);
    BinlogEvent event = last;
    return event == null || event.kind() == Kind.FORMAT || event.kind() == Kind.REMARK
        ? new Bookmark(identity, place, created, 0, 0)
        : new Bookmark(identity, place, created, event.length(), event.fingerprint());
  }

  @Override
  public void close() {
    feed.close();
  }

  private @Nullable BinlogEvent nextInFile(Duration timeout) throws IOException {
    SourceRecord record = feed.next(timeout);
    if (record == null) {
      return null;
    }
    BinlogEvent event = new BinlogEvent((byte[]) record.value(), hasChecksums);
    if (event.kind() == Kind.ROTATION) {
      rotateTo(event.nextFile());
      return null;
    } else if (event.kind() == Kind.FORMAT) {
      hasChecksums = event.announcesChecksums();
      created = event.time().getEpochSecond();
    }
    if (event.kind() == Kind.HEARTBEAT || !event.isInFile()) {
      return null;
    }
    last = event;
    end = event.end(end);
    start = end - event.length();
    if (event.kind() == Kind.COMPRESSED_TRANSACTION) {
      unpacked = new BufferedInputStream(event.unpack());
      return nextUnpacked(unpacked);
    }
    return event;
  }

  private BinlogEvent nextUnpacked(InputStream events) throws IOException {
    BinlogEvent event = new BinlogEvent(BinlogEvent.read(events), false);
    events.mark(1);
    if (events.read() < 0) {
      events.close();
      unpacked = null;
    } else {
      events.reset();
    }
    return event;
  }

  private void rotateTo(String next) {
    if (!next.equals(file)) {
      if (new Place(next, 0).order() < new Place(file, 0).order()) {
        throw Binlogs.rewritten(new Place(file, end));
      }
      file = next;
      end = FIRST_OFFSET;
    }
  }
}
