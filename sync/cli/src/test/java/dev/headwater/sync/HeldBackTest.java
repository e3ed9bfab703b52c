package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedApi.Answer.cutShort;
import static dev.headwater.sync.testing.ScriptedApi.Answer.refusal;
import static dev.headwater.sync.testing.ScriptedApi.Answer.whole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedApi;
import dev.headwater.sync.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

class HeldBackTest {
  private static final String IDS = "SELECT id FROM s ORDER BY 1";
  private static final String TWO_WINDOWS =
      "incremental_sync: {type: DatetimeBasedCursor, cursor_field: at, datetime_format: '%Y-%m-%d',"
          + " start_datetime: '2020-01-01', end_datetime: '2020-01-04', step: P2D, cursor_granularity: P1D,"
          + " start_time_option: {inject_into: request_parameter, field_name: since}}";
  private static final String FIRST = "id: 1, at: '2020-01-02'";
  private static final String SECOND = "id: 2, at: '2020-01-02'";
  private static final String LATER = "id: 3, at: '2020-01-04'";

  @TempDir Path folder;

  @OnBothDatabases
  void aDoubtedOverwriteMayAddRowsButRemovesThemOnlyWithConsent(Engine engine) throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    try (ScriptedApi api = new ScriptedApi(folder)) {
      warehouse.sync(api.answers(whole("id: 1"))).succeeds();
      assertThat(warehouse.sync(api.answers(cutShort("id: 1", "id: 2"))).exit()).isZero();

      assertHeldBack(warehouse.sync(api.answers(cutShort("id: 1"))));
      assertThat(warehouse.rows(IDS)).containsExactly("1", "2");
      assertThat(warehouse.rows("SELECT count(*) FROM _airbyte_raw_s")).containsExactly("2");

      assertThat(warehouse.sync(api.answers(cutShort("id: 1")), "--accept-doubts").exit()).isZero();
      assertThat(warehouse.rows(IDS)).containsExactly("1");
    }
  }

  @OnBothDatabases
  void aLostKeyCountsThoughOthersTakeItsPlace(Engine engine) throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    try (ScriptedApi api = new ScriptedApi(folder, "primary_key: id")) {
      warehouse.sync(api.answers(whole("id: 1", "id: 2")), "--no-normalize").succeeds();

      assertHeldBack(
          warehouse.sync(api.answers(cutShort("id: 2", "id: 3", "id: 4")), "--no-normalize"));
    }
  }

  @OnBothDatabases
  @Tag("full")
  void aLostKeyCountsThoughItsRawRowHasExpired(Engine engine) throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    try (ScriptedApi api = new ScriptedApi(folder, "primary_key: id")) {
      warehouse.sync(api.answers(whole("id: 1", "id: 2"))).succeeds();
      warehouse.rows("DELETE FROM _airbyte_raw_s");

      assertHeldBack(warehouse.sync(api.answers(cutShort("id: 2", "id: 3", "id: 4"))));
      assertThat(warehouse.sync(api.answers(cutShort("id: 1", "id: 2", "id: 3"))).exit()).isZero();
    }
  }

  @OnBothDatabases
  void aCleanEmptyAnswerEmptiesTheTableWithAWarning(Engine engine) throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    try (ScriptedApi api = new ScriptedApi(folder)) {
      warehouse.sync(api.answers(whole("id: 1"))).succeeds();
      warehouse
          .sync(api.answers(whole()))
          .succeeds(
              "warning: s: the source sent no record, so the table that had rows is now empty");
      assertThat(warehouse.rows(IDS)).isEmpty();
      warehouse.sync(api.answers(whole())).succeeds();
    }
  }

  @OnBothDatabases
  void aDoubtOfAnInterruptedRefreshHoldsUntilAReadFromTheStartIsClean(Engine engine)
      throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    try (ScriptedApi api = new ScriptedApi(folder, "primary_key: id", TWO_WINDOWS)) {
      warehouse.sync(api.answers(whole(FIRST, SECOND, LATER))).succeeds();
      String start = "since=2020-01-01";
      Result interrupted =
          warehouse.sync(
              api.answers(query -> query.equals(start) ? cutShort(FIRST) : refusal()), "--refresh");
      assertThat(interrupted.exit()).isOne();

      assertHeldBack(
          warehouse.sync(api.answers(query -> query.equals(start) ? refusal() : whole(LATER))));
      assertHeldBack(
          warehouse.sync(
              api.answers(query -> query.equals(start) ? cutShort(FIRST) : whole(LATER))));
      assertThat(warehouse.rows(IDS)).containsExactly("1", "2", "3");

      warehouse
          .sync(api.answers(query -> query.equals(start) ? whole(SECOND) : whole(LATER)))
          .succeeds();
      assertThat(warehouse.rows(IDS)).containsExactly("2", "3");
    }
  }

  private static void assertHeldBack(Result result) {
    assertThat(result.err().lines())
        .contains(
            "error: s: this read is in doubt (more-pages) and would remove 1 row, so the tables stay as they were. To go on, add --accept-doubts");
    assertThat(result.exit()).isOne();
  }
}
