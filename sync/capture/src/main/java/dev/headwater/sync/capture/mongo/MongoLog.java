package dev.headwater.sync.capture.mongo;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.ChangeLog;
import dev.headwater.sync.capture.database.LogEvent;
import dev.headwater.sync.capture.database.Position;
import dev.headwater.sync.capture.database.Table;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonTimestamp;
import org.jspecify.annotations.Nullable;

/**
 * One change stream on the database. The events of a transaction share a cluster time, so it has
 * ended once the stream shows a later time, or has nothing more. A position is therefore a time,
 * and resumes whichever collections are read next.
 */
final class MongoLog implements ChangeLog {
  private final MongoServer server;
  private final Reads reads;
  private final ChangeStream stream;
  private final Position start;
  private final Deque<BsonDocument> unread = new ArrayDeque<>();
  private final Deque<LogEvent> ready = new ArrayDeque<>();
  private volatile Cursor cursor;
  private volatile boolean closed;
  private @Nullable BsonDocument token;
  // Where the transaction of the last event ends.
  private @Nullable Position pending;
  private long committed;
  private long marked;

  MongoLog(MongoServer server, Reads reads, ChangeStream stream, Position start) {
    this.server = server;
    this.reads = reads;
    this.stream = stream;
    this.start = start;
    this.committed = start.order();
    // It starts at the last place that was read, which the server refuses if the oplog has lost it.
    BsonTimestamp lastRead = ClusterTimes.timeAt(start.order() - 1);
    this.cursor = new Cursor(server, stream.command("startAtOperationTime", lastRead));
    try {
      take(cursor.first());
    } catch (Failure refused) {
      cursor.close();
      throw refused;
    }
    // A snapshot that goes on from a saved state must see all that the log has passed.
    reads.seeAtLeast(ClusterTimes.timeAt(new ReplicaSet(server).end() - 1));
  }

  @Override
  public Position start() {
    return start;
  }

  @Override
  public long mark() {
    marked = new ReplicaSet(server).confirmedEnd();
    return marked;
  }

  /** The server does the waiting, in each query. */
  @Override
  public void awaitWriters(List<Table> tables) {
    reads.seeAtLeast(ClusterTimes.timeAt(marked - 1));
  }

  @Override
  public @Nullable LogEvent next(Duration timeout, Wanted wanted) {
    if (ready.isEmpty() && unread.isEmpty()) {
      fetch(timeout);
    }
    while (ready.isEmpty() && !unread.isEmpty()) {
      BsonDocument event = unread.element();
      long order = ClusterTimes.orderOf(event.getTimestamp("clusterTime"));
      if (pending != null && pending.order() <= order) {
        commit(pending);
      } else {
        unread.remove();
        if (order >= start.order()) {
          pending = new Position(order + 1, ChangeStream.timeOf(event, order), start.resume());
          stream.translate(event, order, wanted, ready::add);
        }
      }
    }
    return ready.poll();
  }

  /** The oplog is kept by its size and age, whoever reads it. */
  @Override
  public void acknowledge(Position position) {}

  @Override
  public @Nullable Long retainedBytes(Position position) {
    return null;
  }

  @Override
  public void close() {
    closed = true;
    cursor.close();
  }

  private void fetch(Duration timeout) {
    try {
      if (closed) {
        throw new Cancelled();
      } else if (!cursor.hasMore()) {
        // Dropping the database ends the stream, and only its last token leads past that.
        cursor.close();
        cursor = new Cursor(server, stream.command("startAfter", requireNonNull(token)));
        take(cursor.first());
        return;
      }
      take(cursor.more(timeout));
    } catch (Failure failure) {
      throw closed ? new Cancelled() : failure;
    }
    if (unread.isEmpty()) {
      long scanned = ClusterTimes.orderOfToken(requireNonNull(token));
      if (pending != null) {
        commit(pending);
      }
      commit(new Position(scanned + 1, ClusterTimes.instantAt(scanned), start.resume()));
    }
  }

  private void take(Cursor.Batch batch) {
    unread.addAll(batch.documents());
    if (batch.token() != null) {
      // A view would keep the whole batch in memory.
      token = Documents.decoded(batch.token());
    }
  }

  private void commit(Position position) {
    pending = null;
    if (position.order() > committed) {
      committed = position.order();
      ready.add(new LogEvent.Commit(position));
    }
  }
}
