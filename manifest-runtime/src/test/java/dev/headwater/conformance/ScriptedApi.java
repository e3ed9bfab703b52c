package dev.headwater.conformance;

import static dev.headwater.conformance.Case.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Fault;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.time.Ticker;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Answers from a case's routes, and keeps the requests in the form in which cases write them. */
final class ScriptedApi implements AutoCloseable {
  private static final String CASE_PORT = "18080";
  private static final Set<String> TRANSPORT_HEADERS =
      Set.of("host", "connection", "content-length", "accept-encoding", "transfer-encoding");

  private final MockApi server = new MockApi().on("*", this::answer);
  private final String port = server.url().substring(server.url().lastIndexOf(':') + 1);
  private final Case script;
  private final Ticker ticker;
  private final int[] served;
  private final List<JsonNode> requests = new ArrayList<>();
  private final List<Long> arrivals = new ArrayList<>();

  ScriptedApi(Case script, Ticker ticker) {
    this.script = script;
    this.ticker = ticker;
    this.served = new int[script.json().path("api").size()];
  }

  String withRealHost(String text) {
    return text.replace("127.0.0.1:" + CASE_PORT, "127.0.0.1:" + port);
  }

  String withCaseHost(String text) {
    return text.replaceAll("(?i)(127\\.0\\.0\\.1(?::|%3A))" + port, "$1" + CASE_PORT);
  }

  synchronized List<JsonNode> requests() {
    return List.copyOf(requests);
  }

  synchronized double secondsFromFirstToLastRequest() {
    return (arrivals.get(arrivals.size() - 1) - arrivals.get(0)) / 1e9;
  }

  private Reply answer(Call call) {
    JsonNode response = nextResponse(describe(call));
    // Requests can overlap only in real time.
    Ticker.SYSTEM.sleep(Duration.ofMillis((long) (response.path("delay").asDouble() * 1000)));
    String text =
        response.has("json") ? response.get("json").toString() : response.path("text").asText();
    byte[] body =
        response.has("base64")
            ? Base64.getDecoder().decode(response.get("base64").asText())
            : withRealHost(text).getBytes(UTF_8);
    Reply reply = new Reply(response.path("status").asInt(200), body);
    reply.header("content-type", "application/json");
    response
        .path("headers")
        .forEachEntry(
            (name, value) ->
                reply.header(name.toLowerCase(Locale.ROOT), withRealHost(value.asText())));
    return reply.with(
        switch (response.path("fault").asText()) {
          case "reset" -> Fault.RESET;
          case "truncate" -> Fault.CUT_BODY;
          default -> Fault.NONE;
        });
  }

  private synchronized JsonNode nextResponse(ObjectNode request) {
    arrivals.add(ticker.nanos());
    requests.add(request);
    for (int index = 0; index < served.length; index++) {
      JsonNode route = script.json().get("api").get(index);
      if (matches(route, request)) {
        JsonNode responses = route.get("responses");
        return responses.get(Math.min(served[index]++, responses.size() - 1));
      }
    }
    return JSON.createObjectNode().put("status", 418).put("text", "{\"error\":\"no such route\"}");
  }

  private static boolean matches(JsonNode route, JsonNode request) {
    if (route.has("exactly")) {
      return Stream.of("method", "path", "query", "body")
          .allMatch(part -> route.get("exactly").path(part).equals(request.path(part)));
    }
    Map<String, String> query = new HashMap<>();
    request.get("query").forEach(pair -> query.put(pair.get(0).asText(), pair.get(1).asText()));
    JsonNode headers = request.get("headers");
    return route.get("path").equals(request.get("path"))
        && (!route.has("method") || route.get("method").equals(request.get("method")))
        && route
            .path("query")
            .propertyStream()
            .allMatch(
                pair -> Objects.equals(pair.getValue().asText(null), query.get(pair.getKey())))
        && route
            .path("headers")
            .propertyStream()
            .allMatch(
                pair -> pair.getValue().equals(headers.get(pair.getKey().toLowerCase(Locale.ROOT))))
        && withoutSpaces(request.path("body").toString())
            .contains(withoutSpaces(route.path("body_contains").asText()));
  }

  private static String withoutSpaces(String json) {
    return json.replace(" ", "");
  }

  /** Leaves out what HTTP clients are free to spell differently. */
  private ObjectNode describe(Call call) {
    ObjectNode request = JSON.createObjectNode().put("method", call.method());
    request.put("path", withCaseHost("/" + String.join("/", call.url().pathSegments())));
    request.set("query", pairs(Objects.toString(call.url().encodedQuery(), "")));
    ObjectNode headers = request.putObject("headers");
    for (String name : call.headers().toMultimap().keySet()) {
      String value = withCaseHost(call.headers().get(name));
      if (!isDefault(name, value)) {
        headers.put(name, name.equals("content-type") ? value.replaceFirst(";.*", "") : value);
      }
    }
    if (!call.body().isEmpty()) {
      request.set("body", body(withCaseHost(call.body()), headers.path("content-type").asText()));
    }
    return request;
  }

  private boolean isDefault(String header, String value) {
    return switch (header) {
      case "accept" -> value.equals("*/*");
      case "user-agent" -> !script.json().get("manifest").asText().contains(value);
      default -> TRANSPORT_HEADERS.contains(header);
    };
  }

  private JsonNode body(String text, String type) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException notJson) {
      return type.equals("application/x-www-form-urlencoded") ? pairs(text) : new TextNode(text);
    }
  }

  private ArrayNode pairs(String encoded) {
    ArrayNode pairs = JSON.createArrayNode();
    Arrays.stream(withCaseHost(encoded).split("&"))
        .filter(pair -> !pair.isEmpty())
        .map(pair -> (pair.contains("=") ? pair : pair + "=").split("=", 2))
        .map(pair -> List.of(URLDecoder.decode(pair[0], UTF_8), URLDecoder.decode(pair[1], UTF_8)))
        .sorted(Comparator.comparing(pair -> pair.get(0)))
        .forEach(pair -> pairs.addArray().add(pair.get(0)).add(pair.get(1)));
    return pairs;
  }

  @Override
  public void close() {
    server.close();
  }
}
