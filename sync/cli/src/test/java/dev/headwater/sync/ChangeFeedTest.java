package dev.headwater.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.ScriptedApi;
import dev.headwater.sync.testing.ScriptedApi.Answer;
import dev.headwater.sync.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.io.TempDir;

/** A manifest with a token cursor, whose records have no field to order them by. */
class ChangeFeedTest {
  @TempDir Path folder;

  @OnBothDatabases
  void changesApplyInTheirOrderAndADeletedRowCanComeBack(Engine engine) throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    List<String> log = new CopyOnWriteArrayList<>();
    try (ScriptedApi api =
        new ScriptedApi(
            folder,
            "primary_key: id",
            "transformations: [{type: MarkDeleted, condition: '{{ record.at is undefined }}'}]",
            "incremental_sync:",
            "  type: TokenCursor",
            "  token: '{{ stream_slice.token | int + last_page_size }}'",
            "  start_token: 0",
            "  token_option: {inject_into: request_parameter, field_name: since}")) {
      List<Object> source =
          api.answers(
              query -> {
                int since = Integer.parseInt(query.substring("since=".length()));
                return Answer.whole(log.subList(since, log.size()).toArray(String[]::new));
              });
      Function<List<String>, List<String>> afterChanges =
          changes -> {
            log.addAll(changes);
            warehouse.sync(source).succeeds();
            return warehouse.rows("SELECT id, \"at\" FROM s ORDER BY id");
          };

      assertThat(
              afterChanges.apply(List.of("id: 1, at: z", "id: 2, at: b", "id: 1, at: a", "id: 9")))
          .containsExactly("1 a", "2 b");
      assertThat(afterChanges.apply(List.of("id: 2"))).containsExactly("1 a");
      assertThat(afterChanges.apply(List.of())).containsExactly("1 a");
      assertThat(afterChanges.apply(List.of("id: 2, at: b", "id: 1, at: z")))
          .containsExactly("1 z", "2 b");
      assertThat(
              afterChanges.apply(
                  List.of("id: 1", "id: 1, at: z", "id: 2", "id: 2, at: c", "id: 2")))
          .containsExactly("1 z");
    }
    assertThat(warehouse.rows("SELECT count(*) FROM _airbyte_raw_s"))
        .containsExactly(String.valueOf(log.size()));
  }
}
