package dev.headwater.server.syncs;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.SyncApi.SyncTable;
import dev.headwater.server.api.SyncApi.TableCell;
import dev.headwater.server.api.SyncApi.TableColumn;
import dev.headwater.server.api.SyncApi.TableRow;
import dev.headwater.server.api.SyncApi.TableRows;
import dev.headwater.sync.sql.TablePreview;
import java.util.List;

/** A database's tables as the browser gets them. */
public final class TableViews {
  private static final int MAX_ROWS = 100;

  private TableViews() {}

  public static List<SyncTable> tables(TablePreview preview) {
    return preview.tables().stream()
        .map(table -> new SyncTable(table.name(), table.rows()))
        .toList();
  }

  public static TableRows rows(TablePreview preview, String table) {
    TablePreview.Sample sample =
        preview.newestRows(table, MAX_ROWS).orElseThrow(() -> missing(table));
    return new TableRows(
        sample.columns().stream()
            .map(column -> new TableColumn(column.name(), column.type()))
            .toList(),
        sample.rows().stream()
            .map(row -> new TableRow(row.stream().map(TableCell::new).toList()))
            .toList());
  }

  public static ApiException missing(String table) {
    return ApiException.notFound("No sync has made a table \"" + table + "\".");
  }
}
