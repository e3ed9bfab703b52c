package dev.headwater.sync.capture.postgres;

import static java.util.Objects.requireNonNull;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.Column;
import dev.headwater.sync.capture.database.Part;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.capture.jdbc.Sessions;
import dev.headwater.sync.catalog.FieldType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what the server knows of its tables. */
final class Catalog {
  private static final String TABLES =
      """
      FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE c.relkind::text = ANY (?) AND NOT c.relispartition AND c.relpersistence <> 't'
        AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
        AND NOT EXISTS (SELECT FROM pg_depend d
          WHERE d.classid = 'pg_class'::regclass AND d.objid = c.oid AND d.deptype = 'e')""";

  // A key that can be deferred is no replica identity, and two rows can have it for a moment.
  private static final String HEADS =
      """
      SELECT c.oid, n.nspname, c.relname, c.relkind, c.relpersistence,
        ARRAY(SELECT a.attname::text
          FROM (SELECT * FROM pg_index i WHERE i.indrelid = c.oid AND i.indimmediate AND i.indisvalid
              AND (i.indisprimary OR (i.indisreplident AND c.relkind = 'r'))
            ORDER BY i.indisreplident DESC LIMIT 1) i,
            unnest(i.indkey) WITH ORDINALITY k(number, place), pg_attribute a
          WHERE a.attrelid = c.oid AND a.attnum = k.number AND k.place <= i.indnkeyatts
          ORDER BY k.place),
        (SELECT r.oid FROM pg_publication_rel r JOIN pg_publication p ON p.oid = r.prpubid
          WHERE r.prrelid = c.oid AND p.pubname = ?),
        c.relfilenode
      FROM unnest(?::text[], ?::text[]) wanted(schema_name, table_name)
        JOIN pg_namespace n ON n.nspname = wanted.schema_name::name
        JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = wanted.table_name::name""";

  // A column that came with a default has given it to the older rows, and the log has no word of
  // it.
  private static final String COLUMNS =
      """
      SELECT attrelid, attname, attnum, atttypid, atttypmod,
        (SELECT d.oid FROM pg_attrdef d WHERE adrelid = attrelid AND adnum = attnum AND attgenerated <> ''),
        atthasdef OR atthasmissing OR attnotnull OR t.typdefault IS NOT NULL
      FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
      WHERE attrelid = ANY (?::oid[]) AND attnum > 0 AND NOT attisdropped ORDER BY attnum""";

  // One transaction has made the row type and the link of a partition that was never apart.
  private static final String PARTITIONS =
      """
      SELECT root, c.oid, c.relfilenode, c.relkind = 'r' AND c.relpersistence = 'p', t.xmin = i.xmin
      FROM unnest(?::oid[]) root, pg_partition_tree(root) tree
        JOIN pg_class c ON c.oid = tree.relid JOIN pg_type t ON t.oid = c.reltype
        JOIN pg_inherits i ON i.inhrelid = c.oid
      WHERE tree.isleaf AND tree.level > 0 ORDER BY c.oid""";

  private final Sessions sessions;
  private final Types types;

  private record Head(
      long oid,
      StreamId id,
      String kind,
      String persistence,
      List<String> key,
      long published,
      long file) {}

  /** Its expression is the id of what generates it, or 0. */
  private record Attribute(
      long table,
      String name,
      int number,
      long type,
      int modifier,
      long expression,
      boolean filled) {}

  private record Partition(long root, long oid, long file, boolean logged, boolean bornEmpty) {}

  Catalog(Sessions sessions) {
    this.sessions = sessions;
    this.types = new Types(sessions);
  }

  Set<StreamId> tableIds(boolean withViews) {
    Object kinds = (withViews ? "r p v m f" : "r p").split(" ", -1);
    return Set.copyOf(
        sessions.query(
            "SELECT n.nspname, c.relname " + TABLES,
            row -> Sql.id(row.getString(1), row.getString(2)),
            kinds));
  }

  List<Relation> describe(Collection<StreamId> ids, String publication) {
    List<Head> heads =
        sessions.query(
            HEADS,
            Catalog::head,
            publication,
            ids.stream().map(Sql::schemaOf).toArray(String[]::new),
            ids.stream().map(StreamId::name).toArray(String[]::new));
    Map<Long, List<Attribute>> columns =
        sessions.query(COLUMNS, Catalog::attribute, oids(heads.stream())).stream()
            .collect(Collectors.groupingBy(Attribute::table));
    Object roots = oids(heads.stream().filter(head -> head.kind().equals("p")));
    Map<Long, List<Partition>> partitions =
        sessions.query(PARTITIONS, Catalog::partition, roots).stream()
            .collect(Collectors.groupingBy(Partition::root));
    return heads.stream()
        .filter(head -> columns.containsKey(head.oid()))
        .map(
            head ->
                relation(
                    head,
                    requireNonNull(columns.get(head.oid())),
                    partitions.getOrDefault(head.oid(), List.of())))
        .toList();
  }

  private Relation relation(Head head, List<Attribute> attributes, List<Partition> partitions) {
    List<Column> columns = new ArrayList<>();
    List<ValueType> values = new ArrayList<>();
    Set<String> generated = new HashSet<>();
    for (Attribute attribute : attributes) {
      ValueType type = types.of(attribute.type(), attribute.modifier());
      // A text's greater length changes no value. A number's or a time's precision may.
      int precision = type.field() == FieldType.STRING ? -1 : attribute.modifier();
      String id =
          List.of(
                  attribute.number(),
                  attribute.name(),
                  attribute.type(),
                  precision,
                  attribute.expression())
              .toString();
      columns.add(
          new Column(
              attribute.name(), type.field(), type.items(), new Part(id, !attribute.filled())));
      values.add(type);
      if (attribute.expression() != 0) {
        generated.add(attribute.name());
      }
    }
    List<Part> storage = new ArrayList<>();
    List<Long> holders = new ArrayList<>(List.of(head.oid()));
    storage.add(new Part("table " + head.oid() + " published as " + head.published(), false));
    for (Partition partition : partitions) {
      // Truncating one partition is not in the log, and gives it another file.
      storage.add(new Part(partition.oid() + " in " + partition.file(), partition.bornEmpty()));
      holders.add(partition.oid());
    }
    String unlogged = whyUnlogged(head, columns, generated, partitions);
    Table table = new Table(head.id(), columns, head.key(), unlogged, storage);
    return new Relation(
        table, head.oid(), head.file(), head.kind().equals("p"), values, generated, holders);
  }

  private static @Nullable String whyUnlogged(
      Head head, List<Column> columns, Set<String> generated, List<Partition> partitions) {
    long spellings =
        columns.stream().map(column -> column.name().toLowerCase(Locale.ROOT)).distinct().count();
    if (!head.kind().matches("[rp]")) {
      return head.kind().equals("f") ? "it is a foreign table" : "it is a view";
    } else if (!head.persistence().equals("p")) {
      return "it is unlogged";
    } else if (!partitions.stream().allMatch(Partition::logged)) {
      return "one of its partitions is unlogged or foreign";
    } else if (head.key().isEmpty()) {
      return "it has no primary key, or one that can be deferred";
    } else if (!Collections.disjoint(head.key(), generated)) {
      return "its key is a generated column";
    } else if (columns.stream().anyMatch(column -> column.name().startsWith("_ab_cdc_"))) {
      return "it has columns of its own that begin with _ab_cdc_";
    }
    return spellings < columns.size() ? "two of its columns differ only by case" : null;
  }

  private static Object oids(Stream<Head> heads) {
    return heads.map(Head::oid).toArray(Long[]::new);
  }

  private static Head head(ResultSet row) throws SQLException {
    return new Head(
        row.getLong(1),
        Sql.id(row.getString(2), row.getString(3)),
        row.getString(4),
        row.getString(5),
        List.of((String[]) row.getArray(6).getArray()),
        row.getLong(7),
        row.getLong(8));
  }

  private static Attribute attribute(ResultSet row) throws SQLException {
    return new Attribute(
        row.getLong(1),
        row.getString(2),
        row.getInt(3),
        row.getLong(4),
        row.getInt(5),
        row.getLong(6),
        row.getBoolean(7));
  }

  private static Partition partition(ResultSet row) throws SQLException {
    return new Partition(
        row.getLong(1), row.getLong(2), row.getLong(3), row.getBoolean(4), row.getBoolean(5));
  }
}
