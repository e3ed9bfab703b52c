package dev.headwater.decoding;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Body;
import dev.headwater.http.Response;
import dev.headwater.http.Spool;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

@Component("Reads CSV, by default with a header row. Each row is a document whose values are text.")
record CsvDecoder(
    Location location,
    @Field(value = CharsetNames.FIELD, orElse = "utf-8") String encoding,
    @Field(value = "What separates cells. \\t is a tab.", orElse = ",") String delimiter,
    @Field(value = "Cells that become null.", orElse = "[]") List<String> setValuesToNone,
    @Field(
            value = "The names of the columns, for a file that has no header row.",
            orElse = "[]",
            extension = true,
            takesParameter = false)
        List<String> columnNames,
    @Field(
            value =
                "How many lines come before the table, such as a title or a header that column_names replaces.",
            orElse = "0",
            extension = true,
            takesParameter = false)
        int skipRows)
    implements Decoder {
  CsvDecoder {
    CharsetNames.require(encoding, location);
    delimiter = delimiter.isEmpty() ? "," : unescape(delimiter);
    if (delimiter.chars().anyMatch(character -> "\"\r\n".indexOf(character) >= 0)) {
      throw Failure.config(location, "\"delimiter\" cannot be a quote or a line break");
    }
    if (skipRows < 0) {
      throw Failure.config(location, "\"skip_rows\" cannot be negative");
    }
    if (Set.copyOf(columnNames).size() < columnNames.size()) {
      throw Failure.config(location, "\"column_names\" has a name twice");
    }
  }

  @Override
  public BodyFormat format() {
    return BodyFormat.CSV;
  }

  @Override
  public void documents(Body body, Consumer<@Nullable Object> sink) throws IOException {
    read(body, header -> header, sink);
  }

  @Override
  public Decoder in(Response response, Context context) {
    return (body, sink) -> read(body, header -> warnOfFaults(header, context.scope()), sink);
  }

  private void read(Body body, UnaryOperator<List<String>> naming, Consumer<@Nullable Object> sink)
      throws IOException {
    Spool text = CharsetNames.apply(encoding, body, location).utf8();
    new CsvRows(delimiter, naming, Set.copyOf(setValuesToNone), sink)
        .read(text::open, skipRows, columnNames);
  }

  private List<String> warnOfFaults(List<String> header, Scope scope) {
    if (header.size() == 1 && CsvRows.holdsDelimiter(header.get(0))) {
      scope.warn(
          "%s: the CSV has only one column, whose name holds another delimiter; set \"delimiter\" to the one that the file uses"
              .formatted(location));
    }
    Set<String> seen = new HashSet<>();
    for (String name : header) {
      if (!seen.add(name)) {
        scope.warn(
            "%s: the CSV has several columns named \"%s\"; records keep only the last"
                .formatted(location, name));
      }
    }
    return header;
  }

  private static String unescape(String written) {
    if (written.matches("\\\\(x\\p{XDigit}{2}|u\\p{XDigit}{4})")) {
      return Character.toString(Integer.parseInt(written.substring(2), 16));
    }
    return written.matches("\\\\([tnrfb\\\\]|[0-3]?[0-7]{1,2})")
        ? written.translateEscapes()
        : written;
  }
}
