package dev.headwater.sync.capture.jdbc;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;

/** The open sessions with one database. Each piece of work has one to itself. */
public final class Sessions implements AutoCloseable {
  /** Opens a session that is ready for work, and commits each statement by itself. */
  public interface Opener {
    Connection open() throws SQLException;
  }

  /** Uses a session, and leaves it as it found it. */
  public interface Work<T> {
    T in(Connection session) throws SQLException;
  }

  /** Reads the row at which a result stands. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Opener opener;
  private final Function<SQLException, Failure> failures;
  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
  private final Set<Connection> open = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  public Sessions(Opener opener, Function<SQLException, Failure> failures) {
    this.opener = opener;
    this.failures = failures;
  }

  /** A session whose work throws is not used again, since it may be in the middle of a result. */
  public <T> T with(Work<T> work) {
    Connection session = idle.poll();
    try {
      if (session == null) {
        session = opener.open();
        open.add(session);
      }
      if (closed) {
        throw new Cancelled();
      }
      T result = work.in(session);
      idle.push(session);
      session = null;
      return result;
    } catch (SQLException failed) {
      throw closed ? new Cancelled() : failures.apply(failed);
    } finally {
      if (session != null) {
        abort(session);
      }
    }
  }

  /** For a result that fits in memory. */
  public <T> List<T> query(String sql, RowReader<T> reader, Object... parameters) {
    return with(
        session -> {
          try (PreparedStatement statement = session.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
              statement.setObject(i + 1, parameters[i]);
            }
            try (ResultSet result = statement.executeQuery()) {
              List<T> rows = new ArrayList<>();
              while (result.next()) {
                rows.add(reader.read(result));
              }
              return rows;
            }
          }
        });
  }

  /** The first column of each row. */
  public List<String> texts(String sql, Object... parameters) {
    return query(sql, row -> row.getString(1), parameters);
  }

  /** The answer of a query that has one boolean. */
  public boolean holds(String sql, Object... parameters) {
    return query(sql, row -> row.getBoolean(1), parameters).contains(true);
  }

  public void execute(String sql) {
    with(
        session -> {
          try (Statement statement = session.createStatement()) {
            return statement.execute(sql);
          }
        });
  }

  /** The idle sessions take their leave, so that the server logs no lost client. */
  @Override
  public void close() {
    closed = true;
    for (Connection session = idle.poll(); session != null; session = idle.poll()) {
      try {
        session.close();
      } catch (SQLException lost) {
        // It is aborted below.
      }
    }
    open.forEach(this::abort);
  }

  private void abort(Connection session) {
    open.remove(session);
    try {
      session.abort(Runnable::run);
    } catch (SQLException lost) {
      // It has ended already.
    }
  }
}
