package dev.headwater.records;

import dev.headwater.decoding.DecodedResponse;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplatePath;
import dev.headwater.template.Scope;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

@Component(
    value = "Makes a record of each row of a table, whose rows are lists of cells.",
    extension = true)
record TableExtractor(
    @Override Location location,
    @Override
        @Field(
            value = "The keys that lead to the list of rows. Empty if the response is that list.",
            orElse = "[]")
        TemplatePath fieldPath,
    @Field(
            value =
                "The keys that lead to the names of the columns, such as [columns] or [columns, \"*\", name].",
            orElse = "[]")
        TemplatePath columnsPath,
    @Field(
            value =
                "The names of the columns, if the response has none. Without these or columns_path, the first row holds them.",
            orElse = "[]")
        List<String> columnNames)
    implements ReshapingExtractor {

  TableExtractor {
    if (!columnsPath.isEmpty() && !columnNames.isEmpty()) {
      throw Failure.config(location, "set \"columns_path\" or \"column_names\", not both");
    }
    if (!columnsPath.isEmpty() && fieldPath.isEmpty()) {
      throw Failure.config(
          location, "\"columns_path\" needs a \"field_path\" that leads to the rows");
    }
  }

  @Override
  public void extract(DecodedResponse source, Consumer<@Nullable Object> sink) throws IOException {
    Scope scope = source.scope();
    FieldPath rows = recordPath(scope);
    if (columnsPath.isEmpty()) {
      TableRows table = new TableRows(location, columnNames.isEmpty() ? null : columnNames, sink);
      source.roots(root -> forEachRow(rows, root, table));
      return;
    }
    // A response may hold several tables, each with its own columns, where the two paths part.
    FieldPath columns = columnsPath.resolve(scope);
    int shared = sharedLength(rows, columns);
    FieldPath tables = rows.before(shared);
    source.roots(
        root -> {
          for (Object table : tables.values(root)) {
            List<?> names = namesAt(columns.from(shared), table);
            forEachRow(rows.from(shared), table, new TableRows(location, names, sink));
          }
        });
  }

  /** With a wildcard, each value reached is one row, as is each line of JSON Lines. */
  private static void forEachRow(FieldPath path, @Nullable Object table, TableRows rows) {
    for (Object found : path.values(table)) {
      if (found instanceof List<?> items && !path.hasWildcard() && holdsRows(items)) {
        items.forEach(rows::take);
      } else if (found != null) {
        rows.take(found);
      }
    }
  }

  private static boolean holdsRows(List<?> items) {
    return items.isEmpty() || items.get(0) instanceof List<?> || items.get(0) instanceof Map<?, ?>;
  }

  private static List<?> namesAt(FieldPath path, @Nullable Object table) {
    return path.hasWildcard() ? path.values(table) : Values.listOrEmpty(path.first(table));
  }

  private static int sharedLength(FieldPath rows, FieldPath columns) {
    int limit = Math.min(rows.segments().size(), columns.segments().size()) - 1;
    int length = 0;
    while (length < limit
        && rows.segments().get(length).text().equals(columns.segments().get(length).text())) {
      length++;
    }
    return length;
  }
}
