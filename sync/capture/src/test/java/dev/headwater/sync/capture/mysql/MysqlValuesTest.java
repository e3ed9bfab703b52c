package dev.headwater.sync.capture.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.KeyRange;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.capture.jdbc.Sessions;
import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the snapshot and the binlog make of values and keys. */
@Tag("full")
@Timeout(300)
class MysqlValuesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void eachTypeHasTheSameValuesFromTheSnapshotAndTheLog(Flavour flavour) {
    MysqlSource source = new MysqlSource(flavour, folder);
    EveryType types = new EveryType(flavour);
    source.run(types.create());
    Pipeline fromLog = source.synced();
    IntStream.range(0, 6).forEach(id -> source.run(EveryType.SESSION, types.insert(id, id)));
    fromLog.sync().succeeds();
    List<Map<String, Object>> logged = records(fromLog);
    List<Map<String, Object>> read = records(source.synced());
    assertThat(logged).hasSize(6);
    for (int id = 0; id < 6; id++) {
      assertThat(logged.get(id)).containsExactlyInAnyOrderEntriesOf(read.get(id));
    }
    assertThat(logged.get(5).values()).containsOnly(5L, null);
    assertThat(
            fromLog.rows(
                """
                SELECT big_u, bit64, bit1, small_u, price, exact, single, wide, a_year, a_day, moment3,
                  stamp6, span, span1, '[' || fixed || ']', western, russian, japanese, bytes4, size, tags,
                  hidden, stored_sum, virtual_text FROM things WHERE id = 0"""))
        .containsExactly(
            "18446744073709551615 18446744073709551615 t 65535 -12345678.90 12345678901234567890.123456789012345678 1.2345678 0.30000000000000004 2155 2024-02-29 2024-03-31 02:30:00.12 2024-01-02 03:04:05.678901+00 -838:59:59 -00:00:00.5 [ a] é€ да 日本語 AQAAAA== it's, \\ a,i 4 -2147483647 ABC");
    assertThat(logged.get(1))
        .containsEntry("a_day", "0000-00-00")
        .containsEntry("flag", 7L)
        .containsEntry("a_year", 0L);
    types.assertSame(source, fromLog);
  }

  @ParameterizedTest
  @EnumSource
  void rangesOfAwkwardKeysHaveEachRowOnceAndUseTheIndex(Flavour flavour) throws SQLException {
    MysqlSource source = new MysqlSource(flavour, folder);
    source.run(
        """
        CREATE TABLE `odd ``?` (kind enum('z','a','m'), name varchar(9) CHARACTER SET latin1 COLLATE latin1_german1_ci,
          raw binary(2), big bigint unsigned, at timestamp(3), part float, `n?` int AUTO_INCREMENT,
          PRIMARY KEY (kind, name, raw, big, at, part), KEY (`n?`))""",
        """
        INSERT INTO `odd ``?` (kind, name, raw, big, at, part) SELECT * FROM
          (SELECT 'z' a UNION SELECT 'a' UNION SELECT 'm') a, (SELECT 'B' b UNION SELECT 'ä' UNION SELECT 'c''') b,
          (SELECT x'00' c UNION SELECT x'ff27') c, (SELECT 18446744073709551615 d UNION SELECT 18446744073709551614) d,
          (SELECT '2024-01-01 00:00:00.001' e UNION SELECT '2024-01-01 00:00:00.002') e,
          (SELECT 0.1 f UNION SELECT 1.2345678 UNION SELECT 1.2345679) f""",
        "CREATE TABLE tagged (tags set('z','a','m'), bits bit(9), price decimal(30,10), PRIMARY KEY (tags, bits, price))",
        """
        INSERT INTO tagged SELECT * FROM (SELECT 'z' a UNION SELECT 'a' UNION SELECT 'z,m') a, (SELECT 1 b UNION SELECT 300) b,
          (SELECT 0.0000000001 c UNION SELECT 0.0000000002 UNION SELECT 12345678901234567890.1) c""");
    Pipeline pipeline = source.toPostgres().with("chunk_rows", 5L);
    assertThat(pipeline.sync().succeeds().out()).contains("234 records committed");
    assertThat(pipeline.rows("SELECT count(*) FROM tagged")).containsExactly("18");

    Settings settings = MysqlLoginTest.settings(source.url());
    MysqlServer server = new MysqlServer(settings, Map.of());
    try (Sessions sessions = new Sessions(server::connect, server::explain)) {
      Relation odd =
          new Catalog(sessions, settings).describe(List.of(StreamId.of("odd `?"))).get(0);
      Keys keys = new Keys(odd);
      List<String> after = sessions.query(keys.selectAfter(null, 100), keys::read).get(0);
      List<String> upTo = sessions.query(keys.selectAfter(after, 5), keys::read).get(0);
      long before = rowsVisited(sessions);
      assertThat(sessions.query(odd.select(keys.within(new KeyRange(after, upTo))), odd::row))
          .hasSize(5);
      assertThat(sessions.query(keys.selectAfter(after, 5), keys::read)).containsExactly(upTo);
      assertThat(rowsVisited(sessions) - before).isBetween(5L, 30L);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTableIsReadByItsCursorWithoutTheLog(Flavour flavour) {
    MysqlSource source = new MysqlSource(flavour, folder);
    source.run(
        "CREATE TABLE visits (id int PRIMARY KEY, at timestamp(3))",
        "INSERT INTO visits VALUES (1, '2024-01-01 00:00:00.5'), (2, '2024-01-02 00:00:00.5')",
        "REVOKE REPLICATION SLAVE, REPLICATION CLIENT ON *.* FROM " + source.name());
    Pipeline pipeline = source.toPostgres().with("log", false);
    pipeline.sync("--cursor", "at").succeeds();
    source.run("INSERT INTO visits VALUES (3, '2024-01-02 00:00:00.6')");
    assertThat(pipeline.sync("--cursor", "at").succeeds().out()).contains("2 records committed");
    source.assertSame(pipeline, "SELECT id FROM visits ORDER BY id");
  }

  private static long rowsVisited(Sessions sessions) {
    return sessions
        .query("SHOW SESSION STATUS LIKE 'Handler_read_next'", row -> row.getLong(2))
        .get(0);
  }

  /** The records as they were sent, less the fields that tell where they came from. */
  private static List<Map<String, Object>> records(Pipeline pipeline) {
    List<Map<String, Object>> records = new ArrayList<>();
    for (String text : pipeline.rows("SELECT _airbyte_data FROM _airbyte_raw_things")) {
      try {
        Map<String, Object> record = Values.asObject(Json.parse(text));
        record.keySet().removeIf(name -> name.startsWith("_ab_cdc_"));
        records.add(record);
      } catch (IOException failed) {
        throw new UncheckedIOException(failed);
      }
    }
    records.sort(Comparator.comparing(record -> (Long) record.get("id")));
    return records;
  }
}
