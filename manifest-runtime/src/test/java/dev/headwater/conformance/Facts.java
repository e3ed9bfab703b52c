package dev.headwater.conformance;

import static dev.headwater.conformance.Case.JSON;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.stream.Stream;

/** Reduces a connector's messages to the facts that cases expect, and makes those comparable. */
final class Facts {
  private static final List<String> STREAM_KEYS =
      List.of(
          "json_schema",
          "supported_sync_modes",
          "default_cursor_field",
          "source_defined_primary_key");

  private Facts() {}

  static ObjectNode of(List<JsonNode> messages) {
    ObjectNode facts = JSON.createObjectNode();
    ObjectNode records = facts.putObject("records");
    ObjectNode states = facts.putObject("state");
    ObjectNode statuses = facts.putObject("stream_status");
    for (JsonNode message : messages) {
      switch (kindOf(message)) {
        case "RECORD" ->
            records.withArrayProperty(streamOf(message)).add(message.at("/record/data"));
        case "STATE" -> states.set(streamOf(message), message.at("/state/stream/stream_state"));
        case "STREAM_STATUS" ->
            statuses.set(streamOf(message), message.at("/trace/stream_status/status"));
        case "ERROR" -> facts.putIfAbsent("failure_type", message.at("/trace/error/failure_type"));
        case "CONTROL" -> facts.set("config", message.at("/control/connectorConfig/config"));
        case "SPEC" -> facts.set("spec", message.at("/spec/connectionSpecification"));
        case "CONNECTION_STATUS" -> facts.set("connection", message.at("/connectionStatus/status"));
        case "CATALOG" -> facts.set("catalog", catalog(message.at("/catalog/streams")));
        default -> {}
      }
    }
    return facts;
  }

  /** A message's type, or a TRACE's own. */
  static String kindOf(JsonNode message) {
    return (message.has("trace") ? message.get("trace") : message).get("type").asText();
  }

  static String streamOf(JsonNode message) {
    return message.has("record")
        ? message.at("/record/stream").asText()
        : message.findPath("stream_descriptor").path("name").asText();
  }

  /** Each record with its stream. Airbyte drops top-level nulls, so they are not compared. */
  static List<String> records(JsonNode byStream) {
    return byStream
        .propertyStream()
        .flatMap(
            stream ->
                stream
                    .getValue()
                    .valueStream()
                    .map(row -> stream.getKey() + " " + canonical(withoutNulls(row))))
        .toList();
  }

  /** JSON in which the order of keys and the spelling of a number make no difference. */
  static String canonical(JsonNode value) {
    if (value.isObject()) {
      Stream<String> members =
          value
              .propertyStream()
              .map(member -> new TextNode(member.getKey()) + ":" + canonical(member.getValue()));
      return members.sorted().collect(joining(",", "{", "}"));
    } else if (value.isArray()) {
      return value.valueStream().map(Facts::canonical).collect(joining(",", "[", "]"));
    }
    return value.isNumber()
        ? value.decimalValue().stripTrailingZeros().toString()
        : value.toString();
  }

  /** Drops what depends on timing: the order of partitions, and the measured lookback. */
  static JsonNode steady(JsonNode state) {
    if (!state.isObject()) {
      return state;
    }
    ObjectNode kept = JSON.createObjectNode();
    state.forEachEntry((key, value) -> kept.set(key, steady(value)));
    if (state.path("states").isArray()) {
      state
          .get("states")
          .valueStream()
          .map(Facts::canonical)
          .sorted()
          .forEach(kept.putArray("states")::add);
    }
    return kept.without("lookback_window");
  }

  private static JsonNode withoutNulls(JsonNode row) {
    return row instanceof ObjectNode object ? object.deepCopy().removeNulls() : row;
  }

  private static JsonNode catalog(JsonNode streams) {
    ObjectNode byName = JSON.createObjectNode();
    for (JsonNode stream : streams) {
      ObjectNode kept = ((ObjectNode) stream).deepCopy().retain(STREAM_KEYS);
      byName.set(stream.get("name").asText(), kept.removeIf(JsonNode::isEmpty));
    }
    return byName;
  }
}
