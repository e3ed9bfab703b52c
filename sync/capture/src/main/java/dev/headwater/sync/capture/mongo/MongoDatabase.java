package dev.headwater.sync.capture.mongo;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.ChangeLog;
import dev.headwater.sync.capture.database.Column;
import dev.headwater.sync.capture.database.Finding;
import dev.headwater.sync.capture.database.KeyRange;
import dev.headwater.sync.capture.database.Position;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.capture.database.SourceDatabase;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.catalog.FieldType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A MongoDB database as a source. */
public final class MongoDatabase implements SourceDatabase {
  private static final String PLACE = "_ab_cdc_cluster_time";

  private final MongoServer server;
  private final Reads reads;
  private final Catalog catalog;

  public MongoDatabase(Settings settings) {
    server = new MongoServer(settings);
    reads = new Reads(server);
    catalog = new Catalog(server, reads, settings);
  }

  @Override
  public Set<StreamId> tableIds() {
    return catalog.ids();
  }

  @Override
  public List<Table> describe(Collection<StreamId> ids) {
    return catalog.describe(ids);
  }

  @Override
  public List<Finding> check(List<Table> tables, List<Table> logged, @Nullable Position saved) {
    return new Setup(server, catalog).check(tables, logged);
  }

  @Override
  public @Nullable List<String> keyAfter(Table table, @Nullable List<String> after, int rows) {
    return new IdRanges(reads, table).keyAfter(after, rows);
  }

  @Override
  public void read(Table table, KeyRange range, Consumer<Map<String, @Nullable Object>> rows) {
    new IdRanges(reads, table).read(range, document -> rows.accept(catalog.rowOf(document, table)));
  }

  @Override
  public void readFrom(
      Table table, Column cursor, Object lowest, Consumer<Map<String, @Nullable Object>> rows) {
    fieldOf(table, cursor)
        .readFrom(lowest, document -> rows.accept(Documents.row(document, table)));
  }

  @Override
  public @Nullable Object highest(Table table, Column cursor, @Nullable Object limit) {
    return fieldOf(table, cursor).highest(limit);
  }

  @Override
  public ChangeLog openLog(@Nullable Position saved, List<Table> tables) {
    ChangeStream stream = new ChangeStream(reads, catalog, server.database(), tables);
    return new MongoLog(server, reads, stream, new ReplicaSet(server).startAfter(saved));
  }

  @Override
  public List<Column> placeFields() {
    return List.of(Column.of(PLACE, FieldType.INTEGER));
  }

  @Override
  public void putPlace(long order, Map<String, @Nullable Object> row) {
    row.put(PLACE, order);
  }

  @Override
  public void close() {
    server.close();
  }

  private CursorField fieldOf(Table table, Column cursor) {
    return CursorField.of(reads, table, catalog.sampleOf(table), cursor.name());
  }
}
