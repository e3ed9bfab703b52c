package dev.headwater.tools.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Times whole reads of a made-up ticket API on loopback. It is compiled by itself, so it uses only
 * the JDK. See docs/performance.md.
 */
public final class Benchmark implements AutoCloseable {
  private static final int PAGE = 500;
  private static final String MANIFEST =
      """
      concurrency_level: {default_concurrency: 8}
      definitions:
        selector: &selector {extractor: {field_path: [tickets]}}
        pages: &pages
          requester: {url: "URL/tickets/COUNT"}
          record_selector: *selector
          paginator:
            type: DefaultPaginator
            page_token_option: {type: RequestOption, inject_into: request_parameter, field_name: from}
            pagination_strategy: {type: CursorPagination, cursor_value: "{{ response.more }}"}
        cursor: &cursor
          type: DatetimeBasedCursor
          cursor_field: changed
          datetime_format: "%Y-%m-%dT%H:%M:%S%z"
          start_datetime: "2024-01-01T00:00:00+0000"
      streams:
        - &plain {name: plain, retriever: *pages}
        - name: transformed
          retriever: *pages
          incremental_sync: *cursor
          transformations:
            - {type: AddFields, fields: [{path: [team], value: "{{ record.owner.team | upper }}"}]}
        - name: one_response
          retriever: {requester: {url: "URL/archive/COUNT"}, record_selector: *selector}
        - name: children
          incremental_sync: *cursor
          retriever:
            requester: {url: "URL/archive/1?of={{ stream_partition.ticket }}"}
            record_selector: *selector
            partition_router:
              type: SubstreamPartitionRouter
              parent_stream_configs: [{stream: *plain, parent_key: id, partition_field: ticket}]
      """;
  private static final byte[] TICKET_FIELDS =
      """
      ,"subject":"Le café est froid","state":"open","priority":3,"hours":1.25,\
      "changed":"2024-05-06T07:08:09+0200","owner":{"id":41,"team":"support"},\
      "labels":["kitchen","urgent"],"closed":null,"body":"It says \\"error 7\\".\\n%s"}"""
          .formatted("We tried again. ".repeat(12))
          .getBytes(UTF_8);

  static final List<Workload> WORKLOADS =
      List.of(
          new Workload("start", "plain", 1),
          new Workload("plain", "plain", 1_000_000),
          new Workload("transformed", "transformed", 1_000_000),
          new Workload("one_response", "one_response", 1_000_000),
          new Workload("children", "children", 100_000));

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private final List<String> command;

  record Workload(String name, String stream, int records) {}

  /** Peak memory is 0 where there is no /proc. */
  record Figures(double seconds, long peakKib, long records, long states, long largestState) {}

  Benchmark(List<String> command) throws IOException {
    this.command = command;
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 64);
    server.createContext("/", Benchmark::answer);
    server.setExecutor(threads);
    server.start();
  }

  /** Takes the connector's command. {@code -Dscale}, {@code -Druns} and {@code -Donly} vary it. */
  public static void main(String[] arguments) throws Exception {
    double scale = Double.parseDouble(System.getProperty("scale", "1"));
    System.out.println(
        "workload       records  seconds  records/s  peak MiB  STATEs  largest STATE");
    try (Benchmark benchmark = new Benchmark(List.of(arguments))) {
      for (Workload workload : WORKLOADS) {
        if (!System.getProperty("only", workload.name()).equals(workload.name())) {
          continue;
        }
        List<Figures> runs = new ArrayList<>();
        for (int run = Integer.getInteger("runs", 3); run > 0; run--) {
          runs.add(benchmark.measure(workload, scale));
        }
        runs.sort(Comparator.comparing(Figures::seconds));
        Figures median = runs.get(runs.size() / 2);
        System.out.printf(
            Locale.ROOT,
            "%-12s %9d %8.2f %10.0f %9d %7d %8d bytes%n",
            workload.name(),
            median.records(),
            median.seconds(),
            median.records() / median.seconds(),
            median.peakKib() >> 10,
            median.states(),
            median.largestState());
      }
      if (System.getProperty("only", AgainstReference.WORKLOAD).equals(AgainstReference.WORKLOAD)) {
        long count = Math.max(1, Math.round(AgainstReference.RECORDS * scale));
        System.out.println(
            benchmark.againstReference().compare(count, Integer.getInteger("runs", 3)));
      }
    }
  }

  AgainstReference againstReference() {
    return new AgainstReference(command, url());
  }

  private String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  Figures measure(Workload workload, double scale) throws IOException, InterruptedException {
    long count = Math.max(1, Math.round(workload.records() * scale));
    Path manifest = Files.createTempFile("benchmark", ".yaml");
    try {
      Files.writeString(
          manifest, MANIFEST.replace("URL", url()).replace("COUNT", String.valueOf(count)));
      List<String> read = new ArrayList<>(command);
      read.addAll(
          List.of("read", "--manifest", manifest.toString(), "--stream", workload.stream()));
      Figures figures = time(read);
      if (figures.records() != count) {
        throw new IOException(read + " gave " + figures.records() + " records of " + count);
      }
      return figures;
    } finally {
      Files.delete(manifest);
    }
  }

  private Figures time(List<String> read) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(read).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    AtomicLong peak = new AtomicLong();
    threads.execute(() -> watchMemory(process, peak));
    long records = 0;
    long states = 0;
    long largest = 0;
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.startsWith("{\"type\":\"RECORD\"")) {
          records++;
        } else if (line.startsWith("{\"type\":\"STATE\"")) {
          states++;
          largest = Math.max(largest, line.length());
        }
      }
    }
    if (process.waitFor() != 0) {
      throw new IOException(read + " ended with status " + process.exitValue());
    }
    return new Figures((System.nanoTime() - start) / 1e9, peak.get(), records, states, largest);
  }

  private static void watchMemory(Process process, AtomicLong peak) {
    try {
      do {
        for (String line : Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"))) {
          if (line.startsWith("VmHWM:")) {
            peak.set(Long.parseLong(line.replaceAll("\\D", "")));
          }
        }
      } while (!process.waitFor(20, TimeUnit.MILLISECONDS));
    } catch (IOException | InterruptedException ended) {
      // The last reading stands.
    }
  }

  private static void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String query = String.valueOf(exchange.getRequestURI().getQuery());
    long count = Long.parseLong(path.substring(path.lastIndexOf('/') + 1));
    long from = query.startsWith("from=") ? Long.parseLong(query.substring(5)) : 0;
    long until = path.startsWith("/archive") ? count : Math.min(count, from + PAGE);
    exchange.sendResponseHeaders(200, 0);
    try (OutputStream body = new BufferedOutputStream(exchange.getResponseBody())) {
      body.write("{\"tickets\":[".getBytes(UTF_8));
      for (long id = from; id < until; id++) {
        body.write(((id == from ? "{\"id\":" : ",{\"id\":") + id).getBytes(UTF_8));
        body.write(TICKET_FIELDS);
      }
      body.write(("],\"more\":" + (until < count ? until : "null") + "}").getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
