package dev.headwater.sync.capture.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Streams a query's rows through {@code COPY}, which holds one row in memory at a time. */
final class CopyText {
  private CopyText() {}

  /** Each row is a list of the texts that the server prints, which is reused for the next. */
  static long read(Connection session, String query, Consumer<List<@Nullable String>> rows)
      throws SQLException {
    CopyOut copy =
        session.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY (" + query + ") TO STDOUT");
    List<@Nullable String> values = new ArrayList<>();
    for (byte[] line = copy.readFromCopy(); line != null; line = copy.readFromCopy()) {
      values.clear();
      split(line, values);
      rows.accept(values);
    }
    return copy.getHandledRowCount();
  }

  /** Takes the escapes out in place. */
  private static void split(byte[] line, List<@Nullable String> values) {
    int start = 0;
    int end = 0;
    boolean isNull = false;
    int at = 0;
    while (at < line.length) {
      byte character = line[at++];
      if (character == '\t' || character == '\n') {
        values.add(isNull ? null : new String(line, start, end - start, UTF_8));
        start = at;
        end = at;
        isNull = false;
      } else if (character == '\\') {
        isNull = line[at] == 'N';
        line[end++] = unescape(line[at++]);
      } else {
        line[end++] = character;
      }
    }
  }

  private static byte unescape(byte letter) {
    return switch (letter) {
      case 'b' -> '\b';
      case 'f' -> '\f';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'v' -> 0x0b;
      default -> letter;
    };
  }
}
