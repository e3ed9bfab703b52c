package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.record;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Compares child tables with a model after random syncs. {@code -Dseeds=N} runs it longer. */
@Tag("full")
class RandomChildrenTest {
  private static final int SYNCS = 5;
  private static final String FIELDS =
      """
      _ab_cdc_deleted_at: {type: string},
      lines: {type: array, items: {properties: {n: {type: integer}, tags: {type: array, items: {type: integer}}}}}""";
  // Each stream is called after its mode. The last has no key, and no schema for its list.
  private static final List<String> STREAMS =
      List.of("deduplicate", "append", "overwrite", "full_append");

  @TempDir Path folder;

  /** Each of its lines is a list of tags. */
  private record Order(int id, int at, boolean isDeleted, @Nullable List<List<Integer>> lines) {
    String json() {
      Map<String, @Nullable Object> order = Values.objectOf("id", (long) id);
      order.put("at", (long) at);
      order.put("_ab_cdc_deleted_at", isDeleted ? "now" : null);
      order.put("lines", lines == null ? null : lines.stream().map(Order::line).toList());
      return Json.print(order);
    }

    private static Map<String, Object> line(List<Integer> tags) {
      return Map.of("n", (long) tags.size(), "tags", tags.stream().map(Long::valueOf).toList());
    }
  }

  @OnBothDatabases
  void childTablesHoldTheItemsOfTheCurrentRows(Engine engine) {
    for (int seed = 0; seed < Integer.getInteger("seeds", 2); seed++) {
      run(new Warehouse(engine, folder), seed);
    }
  }

  private void run(Warehouse warehouse, int seed) {
    Random random = new Random(seed);
    ScriptedSource source =
        new ScriptedSource(
            folder,
            ChildTablesTest.stream("deduplicate", FIELDS),
            ChildTablesTest.stream("append", FIELDS),
            ChildTablesTest.stream("overwrite", FIELDS),
            ScriptedSource.full("full_append"));
    Map<String, List<Order>> model = new HashMap<>();
    boolean unfinished = false;
    for (int sync = 0; sync < SYNCS; sync++) {
      List<Object> options =
          new ArrayList<>(List.of("--nested", "tables", "--infer-columns", "full_append"));
      STREAMS.forEach(stream -> options.addAll(List.of("--mode", stream + ":" + stream)));
      if (seed % 2 == 1) {
        options.addAll(List.of("--no-history", "deduplicate", "--raw-schema", "internal"));
      }
      boolean refreshes = unfinished || random.nextInt(4) == 0;
      boolean fails = sync > 0 && random.nextInt(4) == 0;
      if (refreshes) {
        options.addAll(List.of("--refresh=deduplicate", "--refresh=append"));
      }
      List<String> lines = new ArrayList<>();
      for (String stream : STREAMS) {
        List<Order> orders = new ArrayList<>(List.of(new Order(0, 0, false, List.of(List.of(1)))));
        IntStream.range(0, random.nextInt(8)).forEach(unused -> orders.add(order(random)));
        orders.forEach(order -> lines.add(record(stream, order.json())));
        boolean isIncremental = STREAMS.indexOf(stream) < 2;
        if (isIncremental) {
          lines.add(state(stream, "at: " + sync));
        }
        List<Order> rows = model.computeIfAbsent(stream, unused -> new ArrayList<>());
        if (!fails || (isIncremental && !refreshes)) {
          if (isIncremental ? refreshes : stream.equals("overwrite")) {
            rows.clear();
          }
          rows.addAll(orders);
        }
      }
      source.sends(lines.toArray(String[]::new));
      if (fails) {
        source.then("kill -9 $$");
      }
      unfinished = fails && refreshes;
      String when = "seed %s, sync %s".formatted(seed, sync);
      assertThat(warehouse.sync(source, options.toArray()).exit())
          .as(when)
          .isEqualTo(fails ? 1 : 0);
      compare(warehouse, model, when);
    }
  }

  private static Order order(Random random) {
    List<List<Integer>> lines =
        IntStream.range(0, random.nextInt(4))
            .mapToObj(unused -> random.ints(random.nextInt(3), 0, 100).boxed().toList())
            .toList();
    return new Order(
        1 + random.nextInt(4),
        random.nextInt(10),
        random.nextInt(5) == 0,
        random.nextInt(5) == 0 ? null : lines);
  }

  private static void compare(Warehouse warehouse, Map<String, List<Order>> model, String when) {
    List<String> expected = new ArrayList<>();
    List<String> queries = new ArrayList<>();
    model.forEach(
        (stream, rows) -> {
          (stream.equals("deduplicate") ? newest(rows) : rows)
              .forEach(order -> addItems(stream, order, expected));
          String id = stream.equals("full_append") ? "id" : "_parent_id";
          String query =
              "SELECT '%1$s', %2$s, p.at, _index, %4$s FROM %1$s__%3$s LEFT JOIN %1$s p USING (_airbyte_ab_id)";
          queries.add(query.formatted(stream, id, "lines", "-1, n"));
          queries.add(query.formatted(stream, id, "lines__tags", "_index_2, value"));
        });
    assertThat(warehouse.rows(String.join(" UNION ALL ", queries)))
        .as(when)
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private static void addItems(String stream, Order order, List<String> items) {
    List<List<Integer>> lines = order.lines() == null ? List.of() : order.lines();
    for (int line = 0; line < lines.size(); line++) {
      String place = "%s %s %s %s ".formatted(stream, order.id(), order.at(), line);
      List<Integer> tags = lines.get(line);
      items.add(place + "-1 " + tags.size());
      IntStream.range(0, tags.size()).forEach(tag -> items.add(place + tag + " " + tags.get(tag)));
    }
  }

  private static List<Order> newest(List<Order> versions) {
    Map<Integer, Order> byId = new HashMap<>();
    versions.forEach(
        order -> byId.merge(order.id(), order, (old, next) -> next.at() >= old.at() ? next : old));
    return byId.values().stream().filter(order -> !order.isDeleted()).toList();
  }
}
