package dev.headwater.recording;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Limits;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Binder;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.Registry;
import dev.headwater.run.Selection;
import dev.headwater.time.IsoDatetimes;
import dev.headwater.value.Json;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/** What {@code recording.json} holds: a read's inputs, and its exchanges without their bodies. */
record RecordingIndex(
    Location location,
    @Field(value = "Where it came from.", orElse = "") String description,
    @Field(value = "The manifest, relative to the folder.", orElse = "") String manifest,
    @Field("The clock.") Node now,
    @Field("The config.") Node config,
    @Field("The catalog's streams.") @Nullable List<CatalogEntry> catalog,
    @Field(value = "The only streams read.", orElse = "[]") List<String> streams,
    @Field(value = "The states that the read began with.", orElse = "{}") Map<String, Node> states,
    @Field(value = "Where the read stopped.", orElse = "{}") SavedLimits limits,
    @Field("In the order of their responses.") List<ExchangeEntry> exchanges) {
  private static final long VERSION = 1;
  private static final Registry NO_COMPONENTS = new Registry(List.of(), Map.of());

  record CatalogEntry(
      @Field("The stream.") String name,
      @Field(value = "The catalog's choice.", orElse = "[]") List<String> cursorField,
      @Field("The catalog's copy.") @Nullable Map<String, @Nullable Object> schema) {}

  record SavedLimits(
      @Field("In all.") @Nullable Integer records,
      @Field("In each slice.") @Nullable Integer pages,
      @Field("Of each stream.") @Nullable Integer slices) {}

  record ExchangeEntry(
      Location location,
      @Field("The request's.") String method,
      @Field("The request's.") String url,
      @Field(value = "Without cookies.", orElse = "{}") Map<String, String> requestHeaders,
      @Field(value = "As text.", orElse = "") String requestBody,
      @Field(value = "Absent if no response came.", orElse = "0") int status,
      @Field(value = "Each as NAME: VALUE.", orElse = "[]") List<String> responseHeaders,
      @Field(value = "The file with the body.", orElse = "") String response,
      @Field(value = "Why no response came.", orElse = "") String problem) {}

  static RecordingIndex read(Path file) {
    Node document = Documents.read(file, "recording");
    Node version = document.get("version");
    if (version == null || !Python.equal(version.value(), VERSION)) {
      throw Failure.config(
          (version == null ? document : version).location(),
          "this Headwater reads only recordings of \"version\" " + VERSION);
    }
    return Binder.bind(NO_COMPONENTS, document, RecordingIndex.class, "recording");
  }

  /**
   * The file's text.
   *
   * @param manifest its path from the recording's folder, or empty
   * @param bodyFiles for each exchange, the file with its body, or empty
   */
  static String print(Recording recording, String manifest, List<String> bodyFiles)
      throws IOException {
    Map<String, @Nullable Object> index = Values.objectOf("version", VERSION);
    index.put("description", recording.description());
    putIfSet(index, "manifest", manifest);
    index.put("now", recording.now().toString());
    index.put("config", recording.config().value());
    describe(recording.request(), index);
    List<Object> entries = new ArrayList<>();
    for (int i = 0; i < bodyFiles.size(); i++) {
      entries.add(describe(recording.exchanges().get(i), bodyFiles.get(i)));
    }
    index.put("exchanges", entries);
    return indented(index);
  }

  /** The text of a file with another config in it, and all else as it was. */
  static String withConfig(Path file, Map<String, @Nullable Object> config) throws IOException {
    Map<String, @Nullable Object> index =
        new LinkedHashMap<>(((Node.Mapping) Documents.read(file, "recording")).value());
    index.put("config", config);
    return indented(index);
  }

  /** The recording, which asks for each body only when it is needed. */
  Recording recording(Function<ExchangeEntry, byte[]> bodies) {
    if (!(config instanceof Node.Mapping inputs)) {
      throw Failure.config(config.location(), "\"config\" must be an object");
    }
    Limits stops =
        new Limits(orNone(limits.records()), orNone(limits.pages()), orNone(limits.slices()));
    ReadRequest request = ReadRequest.ALL.withOnly(streams).withStates(states).withLimits(stops);
    if (catalog != null) {
      List<Selection> selections =
          catalog.stream()
              .map(each -> new Selection(each.name(), each.cursorField(), each.schema()))
              .toList();
      request = request.withCatalog(new ReadRequest.Catalog(selections, location));
    }
    return new Recording(
        description,
        instant(),
        inputs,
        request,
        exchanges.stream().map(entry -> exchange(entry, bodies)).toList());
  }

  private static void describe(ReadRequest request, Map<String, @Nullable Object> index) {
    if (request.catalog() != null) {
      List<Object> streams = new ArrayList<>();
      for (Selection selection : request.catalog().streams()) {
        Map<String, @Nullable Object> stream = Values.objectOf("name", selection.name());
        stream.put("cursor_field", selection.cursorField());
        stream.put("schema", selection.schema());
        streams.add(stream);
      }
      index.put("catalog", streams);
    }
    putIfSet(index, "streams", request.only());
    putIfSet(index, "states", new Node.Mapping(request.states(), Location.of("")).value());
    Map<String, Long> limits =
        new TreeMap<>(
            Map.of(
                "records", request.limits().records(),
                "pages", request.limits().pagesPerSlice(),
                "slices", request.limits().slices()));
    limits.values().removeIf(limit -> limit > Integer.MAX_VALUE);
    putIfSet(index, "limits", limits);
  }

  private static Object describe(RecordedExchange exchange, String bodyFile) {
    Map<String, @Nullable Object> entry = Values.objectOf("method", exchange.request().method());
    entry.put("url", exchange.request().url());
    putIfSet(entry, "request_headers", exchange.request().headers());
    putIfSet(entry, "request_body", exchange.request().body());
    putIfSet(entry, "status", (long) exchange.status());
    List<String> headers = new ArrayList<>();
    exchange.headers().forEach(pair -> headers.add(pair.getFirst() + ": " + pair.getSecond()));
    putIfSet(entry, "response_headers", headers);
    putIfSet(entry, "problem", exchange.problem());
    putIfSet(entry, "response", bodyFile);
    return entry;
  }

  private static void putIfSet(Map<String, @Nullable Object> object, String key, Object value) {
    if (Python.truthy(value)) {
      object.put(key, value);
    }
  }

  private static String indented(Object value) throws IOException {
    StringWriter text = new StringWriter();
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    try (JsonGenerator generator = Json.FACTORY.createGenerator(text)) {
      generator.setPrettyPrinter(
          new DefaultPrettyPrinter(
                  Separators.createDefaultInstance()
                      .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
              .withObjectIndenter(indenter)
              .withArrayIndenter(indenter));
      Json.write(generator, value);
    }
    return text + "\n";
  }

  private Instant instant() {
    try {
      return IsoDatetimes.parse(String.valueOf(now.value())).toInstant();
    } catch (DateTimeException malformed) {
      throw Failure.config(
          now.location(), "\"now\" must be an instant such as 2026-03-01T12:00:00Z");
    }
  }

  private static RecordedExchange exchange(
      ExchangeEntry entry, Function<ExchangeEntry, byte[]> bodies) {
    Headers.Builder headers = new Headers.Builder();
    for (String header : entry.responseHeaders()) {
      String[] parts = header.split(":", 2);
      if (parts.length < 2 || !parts[0].matches("[!-~]+")) {
        throw Failure.config(entry.location(), "\"" + header + "\" is not NAME: VALUE");
      }
      headers.addUnsafeNonAscii(parts[0], parts[1]);
    }
    return new RecordedExchange(
        new RecordedRequest(
            entry.method(), entry.url(), entry.requestHeaders(), entry.requestBody()),
        entry.status(),
        headers.build(),
        () -> entry.response().isEmpty() ? new byte[0] : bodies.apply(entry),
        entry.problem());
  }

  private static long orNone(@Nullable Integer limit) {
    return limit == null ? Long.MAX_VALUE : limit;
  }
}
