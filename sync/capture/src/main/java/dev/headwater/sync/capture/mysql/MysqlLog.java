package dev.headwater.sync.capture.mysql;

import dev.headwater.sync.capture.database.ChangeLog;
import dev.headwater.sync.capture.database.LogEvent;
import dev.headwater.sync.capture.database.Position;
import dev.headwater.sync.capture.database.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The binlog. A position is the end of an event that is not within a transaction. */
final class MysqlLog implements ChangeLog {
  private static final Duration POLL = Duration.ofSeconds(1);

  private final Binlogs binlogs;
  private final Visibility visibility;
  private final Transactions transactions;
  private final Effects effects;
  private final BinlogReader reader;
  private final Position start;
  private final Rereads rereads = new Rereads();
  private long describedAt;
  private long lastMark;

  MysqlLog(
      MysqlServer server,
      Binlogs binlogs,
      Visibility visibility,
      Tables tables,
      @Nullable Position saved) {
    this.binlogs = binlogs;
    this.visibility = visibility;
    this.transactions = new Transactions(tables, saved == null ? Map.of() : saved.resume());
    this.effects = transactions.effects();
    Bookmark expected = saved == null ? null : Bookmark.of(saved);
    Place end = binlogs.end();
    this.describedAt = end.order();
    this.reader =
        new BinlogReader(
            server, binlogs.variables().identity(), expected == null ? end : firstPlace(expected));
    try {
      reader.awaitFile();
      if (expected != null) {
        requireSameFile(expected);
      }
    } catch (RuntimeException failed) {
      reader.close();
      throw failed;
    }
    this.start = position(saved == null ? Instant.now() : saved.time());
    this.lastMark = start.order();
  }

  @Override
  public Position start() {
    return start;
  }

  @Override
  public long mark() {
    long mark = binlogs.end().order();
    if (mark < lastMark) {
      throw Binlogs.rewritten(reader.bookmark().place());
    }
    lastMark = mark;
    return mark;
  }

  @Override
  public void awaitWriters(List<Table> tables) {
    visibility.await(lastMark);
  }

  @Override
  public @Nullable LogEvent next(Duration timeout, Wanted wanted) {
    LogEvent effect = effects.poll();
    while (effect == null) {
      BinlogEvent event = reader.next(timeout);
      if (event == null) {
        return null;
      }
      effects.moveTo(reader.place().order(), wanted);
      transactions.follow(event);
      if (transactions.isBetween() && reader.isResumable()) {
        effects.add(new LogEvent.Commit(position(event.time())));
      }
      effect = effects.poll();
    }
    rereads.count(effect, lastMark);
    return effect;
  }

  /** The server drops its binlog by age, whoever has read it. */
  @Override
  public void acknowledge(Position position) {}

  @Override
  public Long retainedBytes(Position position) {
    return binlogs.bytesFrom(Bookmark.of(position).place());
  }

  @Override
  public void close() {
    reader.close();
  }

  /** The last event before a saved position is read again, to see that it is still there. */
  private Place firstPlace(Bookmark saved) {
    binlogs.require(saved);
    return new Place(saved.place().file(), saved.place().offset() - saved.lastLength());
  }

  private void requireSameFile(Bookmark expected) {
    boolean rereads = expected.lastLength() > 0;
    while (rereads && reader.bookmark().created() == expected.created()) {
      rereads = reader.next(POLL) == null || !reader.isResumable();
    }
    if (!reader.bookmark().equals(expected)) {
      throw Binlogs.rewritten(expected.place());
    }
  }

  /** The first at or past the place where the tables were described also checks their columns. */
  private Position position(Instant time) {
    Bookmark bookmark = reader.bookmark();
    if (bookmark.place().order() >= describedAt) {
      describedAt = Long.MAX_VALUE;
      transactions.requirePresentColumns();
    }
    Map<String, @Nullable Object> resume = bookmark.write();
    transactions.writeTo(resume);
    return new Position(bookmark.place().order(), time, resume);
  }
}
