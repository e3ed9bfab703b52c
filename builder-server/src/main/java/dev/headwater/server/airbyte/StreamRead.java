package dev.headwater.server.airbyte;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.protocol.Message;
import dev.headwater.protocol.MessageWriter;
import dev.headwater.server.api.RunApi.BodyText;
import dev.headwater.server.api.RunApi.HeaderLine;
import dev.headwater.server.api.RunApi.HttpExchange;
import dev.headwater.server.api.RunApi.Purpose;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.reads.RunObserver;
import dev.headwater.tools.infer.DatetimeFormats;
import dev.headwater.tools.infer.SchemaInference;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Groups the events of a read of one stream into slices and pages, as test_read answers. */
final class StreamRead implements RunObserver {
  private final List<Object> logs = new ArrayList<>();
  private final List<Object> auxiliary = new ArrayList<>();
  private final List<Map<String, @Nullable Object>> slices = new ArrayList<>();
  private final List<Map<String, @Nullable Object>> records = new ArrayList<>();
  private List<Map<String, @Nullable Object>> pages = new ArrayList<>();
  private List<Object> pageRecords = new ArrayList<>();
  private int pageNumber;
  private boolean limited;

  @Override
  public void event(RunEvent event) {
    if (event instanceof RunEvent.ExchangeEvent exchange) {
      addExchange(exchange);

    } else if (event instanceof RunEvent.LogEvent log) {
      logs.add(Map.of("level", log.level().name(), "message", log.message()));
    } else if (event instanceof RunEvent.FailureEvent failure) {
      Map<String, @Nullable Object> log = Values.objectOf("level", "ERROR");
      log.put("message", failure.message());
      log.put("stacktrace", failure.stackTrace());
      logs.add(log);
    } else if (event instanceof RunEvent.LimitEvent) {
      limited = true;
    }
  }

  Map<String, @Nullable Object> toJson(@Nullable Map<String, @Nullable Object> configUpdate) {
    Map<String, String> formats = new LinkedHashMap<>();
    DatetimeFormats.byField(records)
        .forEach(
            (field, found) -> {
              if (found.size() == 1) {
                formats.put(field, found.get(0));
              }
            });
    SchemaInference schema = new SchemaInference();
    records.forEach(schema::add);
    Map<String, @Nullable Object> json = Values.objectOf("logs", logs);
    json.put("slices", slices);
    json.put("test_read_limit_reached", limited);
    json.put("auxiliary_requests", auxiliary);
    json.put("inferred_schema", records.isEmpty() ? null : schema.schema());
    json.put("inferred_datetime_formats", formats);
    json.put("latest_config_update", configUpdate);
    return json;
  }

  @Override
  public void slice(Map<String, @Nullable Object> descriptor) {
    pages = new ArrayList<>();
    pageNumber = 0;
    Map<String, @Nullable Object> slice = Values.objectOf("pages", pages);
    slice.put("slice_descriptor", descriptor);
    slice.put("state", List.of());
    slices.add(slice);
  }

  private void addExchange(RunEvent.ExchangeEvent event) {
    Map<String, @Nullable Object> json = exchange(event.http());
    Integer page = event.page();
    if (event.purpose() != Purpose.RECORDS || page == null) {
      json.putAll(
          switch (event.purpose()) {
            case AUTHENTICATION -> about("AUTH", "Authentication", "Obtains a token");
            case PARENT ->
                about(
                    "PARENT_STREAM",
                    "Parent stream: " + event.reading(),
                    "Reads the records that slices are made of");
            // Airbyte's Builder fails on a type that it does not know.
            case RECORDS, LOOKUP ->
                about("HTTP", "Lookup", "Gets what the stream needs before it can read records");
          });
      auxiliary.add(json);
    } else if (page == pageNumber && pageRecords.isEmpty()) {
      pages.get(pages.size() - 1).putAll(json);
    } else {
      pageNumber = page;
      startPage(json);
    }
  }

  @Override
  public void message(Message message) {
    if (message instanceof Message.RecordMessage read) {
      if (pages.isEmpty()) {
        startPage(new LinkedHashMap<>());
      }
      Map<String, @Nullable Object> record = Values.copyObject(read.data());
      pageRecords.add(record);
      records.add(record);
    } else if (message instanceof Message.StateMessage && !slices.isEmpty()) {
      Object state = Values.copy(MessageWriter.toJson(message).get("state"));
      slices.get(slices.size() - 1).put("state", Collections.singletonList(state));
    }
  }

  private void startPage(Map<String, @Nullable Object> page) {
    pageRecords = new ArrayList<>();
    page.put("records", pageRecords);
    pages.add(page);
  }

  private static Map<String, String> about(String type, String title, String description) {
    return Map.of("type", type, "title", title, "description", description);
  }

  /** The format needs a response, so one that never came has the status 0. */
  private static Map<String, @Nullable Object> exchange(HttpExchange http) {
    Map<String, @Nullable Object> request = message(http.requestHeaders(), http.requestBody());
    request.put("url", http.url());
    request.put("http_method", http.method());
    Map<String, @Nullable Object> response = message(http.responseHeaders(), http.responseBody());
    response.put("status", (long) requireNonNullElse(http.status(), 0));
    Map<String, @Nullable Object> exchange = Values.objectOf("request", request);
    exchange.put("response", response);
    return exchange;
  }

  private static Map<String, @Nullable Object> message(
      List<HeaderLine> lines, @Nullable BodyText body) {
    Map<String, String> headers = new LinkedHashMap<>();
    lines.forEach(
        line -> headers.merge(line.name(), line.value(), (first, next) -> first + ", " + next));
    Map<String, @Nullable Object> message = Values.objectOf("headers", headers);
    message.put("body", body == null ? null : body.text());
    return message;
  }
}
