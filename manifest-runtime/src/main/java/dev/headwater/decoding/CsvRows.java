package dev.headwater.decoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads CSV as one object for each row, and refuses what would lose or misplace a cell. */
public final class CsvRows {
  private static final int MAX_ROW_LENGTH = 16 << 20;
  private static final Pattern HTML = Pattern.compile("(?i)\\s*<(!doctype html|html[\\s>])");

  private final String delimiter;
  private final UnaryOperator<List<String>> naming;
  private final Set<String> nulls;
  private final Consumer<@Nullable Object> sink;
  private List<String> names = List.of();
  private long rowsRead;

  /**
   * Makes a reader for one table.
   *
   * @param naming turns the header's cells into field names
   * @param nulls the cells that stand for null
   */
  public CsvRows(
      String delimiter,
      UnaryOperator<List<String>> naming,
      Set<String> nulls,
      Consumer<@Nullable Object> sink) {
    this.delimiter = delimiter;
    this.naming = naming;
    this.nulls = nulls;
    this.sink = sink;
  }

  /**
   * Reads the table. Text after a closing quote is tolerated only as long as no cell spans lines:
   * together, the two are what a quote that was left open looks like.
   *
   * @param utf8 opens the text, possibly twice
   */
  public void read(Supplier<InputStream> utf8) throws IOException {
    read(utf8, 0, List.of());
  }

  /** Reads a table that starts after some lines. If its columns are named, it has no header. */
  void read(Supplier<InputStream> utf8, int skippedLines, List<String> columns) throws IOException {
    names = columns;
    if (!read(after(skippedLines, utf8.get()), false)
        && !read(after(skippedLines, utf8.get()), true)) {
      throw new IOException("row " + (rowsRead + 1) + " of the CSV has a quote that is not closed");
    }
  }

  /** The lines before a table are free text, in which a quote opens nothing. */
  private static Reader after(int lines, InputStream utf8) throws IOException {
    BufferedReader text = new BufferedReader(new InputStreamReader(utf8, UTF_8));
    for (int skipped = 0; skipped < lines; skipped++) {
      String line = text.readLine();
      if (line == null) {
        break;
      }
      requireText(line);
    }
    return text;
  }

  /** Whether a cell looks like a whole row that was not split. */
  static boolean holdsDelimiter(String cell) {
    return cell.matches("(?s).+[,;|\t].+");
  }

  private static void requireText(String start) throws IOException {
    if (HTML.matcher(start).lookingAt()) {
      throw new IOException("it is an HTML page, not CSV");
    } else if (start.indexOf('\0') >= 0) {
      throw new IOException(
          "it is binary, such as a tar archive, or UTF-16 text that needs \"encoding\"");
    }
  }

  /** Goes on after the rows already read. Returns false at a row whose quotes do not fit. */
  private boolean read(Reader table, boolean tolerant) throws IOException {
    CSVFormat format =
        CSVFormat.DEFAULT.builder().setDelimiter(delimiter).setTrailingData(tolerant).get();
    RowLimit text = new RowLimit(table);
    try (CSVParser parser = CSVParser.parse(text, format)) {
      Iterator<CSVRecord> rows = parser.iterator();
      while (true) {
        try {
          if (!rows.hasNext()) {
            return true;
          }
        } catch (UncheckedIOException misquoted) {
          text.check();
          return false;
        }
        CSVRecord row = rows.next();
        text.sinceRow = 0;
        if (row.getRecordNumber() > rowsRead) {
          if (tolerant
              && row.stream().anyMatch(cell -> cell.contains("\n") || cell.contains("\r"))) {
            return false;
          }
          take(row);
        }
      }
    }
  }

  private void take(CSVRecord row) throws IOException {
    if (++rowsRead == 1) {
      requireText(String.join(delimiter, row.toList()));
      if (names.isEmpty()) {
        names = naming.apply(row.toList());
        return;
      } else if (row.size() == 1 && names.size() > 1 && holdsDelimiter(row.get(0))) {
        throw new IOException(
            "row 1 of the CSV has one cell, which holds another delimiter; check \"delimiter\" and \"skip_rows\"");
      }
    }
    if (row.size() > names.size()) {
      throw new IOException(
          "row %s of the CSV has %s cells, but the header has %s"
              .formatted(rowsRead, row.size(), names.size()));
    }
    Map<String, @Nullable Object> record = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      record.put(names.get(i), i >= row.size() || nulls.contains(row.get(i)) ? null : row.get(i));
    }
    sink.accept(record);
  }

  /** Keeps an open quote from drawing the rest of a large file into memory. */
  private final class RowLimit extends FilterReader {
    private long sinceRow;

    RowLimit(Reader text) {
      super(text);
    }

    @Override
    public int read(char[] target, int start, int limit) throws IOException {
      check();
      int count = in.read(target, start, limit);
      sinceRow += count;
      return count;
    }

    void check() throws IOException {
      if (sinceRow > MAX_ROW_LENGTH) {
        throw new IOException(
            "row %s of the CSV is longer than %s characters; is a quote left open?"
                .formatted(rowsRead + 1, MAX_ROW_LENGTH));
      }
    }
  }
}
