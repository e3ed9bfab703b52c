package dev.headwater.sync.capture.testing;

import dev.headwater.sync.capture.jdbc.Sessions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** SQL for tests, in a session of its own. */
public final class Queries {
  private Queries() {}

  /** Runs the statements in turn. Each row of the last is its values with spaces between them. */
  public static List<String> rows(Sessions.Opener opener, String... statements) {
    try (Connection session = opener.open();
        Statement statement = session.createStatement()) {
      boolean hasRows = false;
      for (String sql : statements) {
        hasRows = statement.execute(sql);
      }
      return hasRows ? rowsOf(statement.getResultSet()) : List.of();
    } catch (SQLException failed) {
      throw new IllegalStateException(failed);
    }
  }

  private static List<String> rowsOf(ResultSet result) throws SQLException {
    int columns = result.getMetaData().getColumnCount();
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      List<String> values = new ArrayList<>();
      for (int i = 1; i <= columns; i++) {
        values.add(result.getString(i));
      }
      rows.add(String.join(" ", values));
    }
    return rows;
  }
}
