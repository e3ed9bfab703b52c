package dev.headwater.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.RunApi.ReadLimits;
import dev.headwater.server.api.RunEvent.MessageEvent;
import dev.headwater.server.api.RunEvent.SummaryEvent;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints the server's figures in docs/performance.md. It runs only when named. */
class IdeBenchmark {
  @Test
  void measure(@TempDir Path home) throws IOException {
    // The tests start their servers without the optimizing compiler, and users do not.
    try (Ide ide =
            new Ide(
                home.resolve("connectors"), Map.of("_JAVA_OPTIONS", "-XX:TieredStopAtLevel=4"));
        MockApi api = new MockApi()) {
      Project demo = Project.open(ide, "demo-shop");
      report("first record, cold", 1, () -> firstRecord(demo));
      report("first record, warm", 21, () -> firstRecord(demo));

      api.on(
          "/items",
          Reply.json(
              IntStream.range(0, 10_000)
                  .mapToObj(
                      id ->
                          "{'id': %d, 'name': 'Item %<d', 'at': '2024-01-01T00:00:00Z'}"
                              .formatted(id))
                  .collect(Collectors.joining(",", "{'data': [", "]}"))));
      Project items = Project.create(ide, Project.itemsManifest(api, ""));
      report("10,000 records", 7, () -> timed(() -> readAtOnce(items, 1, 10_000)));
      report("twenty reads of 1,000 records", 7, () -> timed(() -> readAtOnce(items, 20, 1_000)));
      Files.readAllLines(Path.of("/proc/" + ide.processId() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM"))
          .forEach(System.out::println);

      for (Path file : largestManifests()) {
        Project large = items.edited(Files.readString(file));
        report(
            "validating " + file.getFileName() + " of " + Files.size(file) / 1000 + " kB",
            9,
            () -> timed(large::diagnostics));
      }
    }
  }

  private static long firstRecord(Project demo) {
    long start = System.nanoTime();
    Run run = demo.startRead(null, null, "orders");
    while (run.records().isEmpty()) {
      run.await(MessageEvent.class);
    }
    long elapsed = System.nanoTime() - start;
    run.toEnd();
    return elapsed;
  }

  private static void readAtOnce(Project project, int reads, int records) {
    Runnable read =
        () ->
            assertThat(
                    project
                        .startRead(new ReadLimits(records, 1, 1), null)
                        .toEnd()
                        .only(SummaryEvent.class)
                        .records())
                .isEqualTo(records);
    IntStream.range(0, reads)
        .mapToObj(unused -> CompletableFuture.runAsync(read, task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private static List<Path> largestManifests() throws IOException {
    try (Stream<Path> files =
        Files.walk(Path.of(System.getProperty("manifests", "../manifests")))) {
      return files
          .filter(file -> file.toString().endsWith(".yaml"))
          .sorted(Comparator.comparingLong(file -> -file.toFile().length()))
          .limit(5)
          .toList();
    }
  }

  private static long timed(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return System.nanoTime() - start;
  }

  private static void report(String what, int times, LongSupplier nanos) {
    long[] millis =
        LongStream.generate(nanos)
            .limit(times)
            .map(TimeUnit.NANOSECONDS::toMillis)
            .sorted()
            .toArray();
    System.out.printf("%s: best %d ms, median %d ms%n", what, millis[0], millis[times / 2]);
  }
}
