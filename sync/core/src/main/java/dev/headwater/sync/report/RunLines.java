package dev.headwater.sync.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.deser.std.FromStringDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Writes and reads a run's JSON lines. Within a version, lines only gain types and fields. */
public final class RunLines {
  private static final int VERSION = 1;
  private static final Map<String, Class<? extends RunLine>> TYPES =
      Map.of(
          "message", RunLine.Message.class,
          "progress", RunLine.Progress.class,
          "backlog", RunLine.Backlog.class,
          "plan", RunLine.Plan.class,
          "result", RunLine.Result.class);
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .addModule(
              new SimpleModule()
                  .addSerializer(Instant.class, ToStringSerializer.instance)
                  .addDeserializer(Instant.class, new InstantReader()))
          .build();

  private RunLines() {}

  /** One line of ASCII, without its end. */
  public static String write(RunLine line) {
    ObjectNode object =
        JSON.createObjectNode()
            .put("version", VERSION)
            .put("type", line.getClass().getSimpleName().toLowerCase(Locale.ROOT));
    object.setAll(JSON.<ObjectNode>valueToTree(line));
    try {
      return JSON.writeValueAsString(object);
    } catch (JsonProcessingException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** Empty for any other text, such as a line that a kill cut short or one of an unknown type. */
  public static Optional<RunLine> read(String text) {
    try {
      JsonNode object = JSON.readTree(text);
      Class<? extends RunLine> type = TYPES.get(object.path("type").asText());
      // Temporal's histories keep results that were written without this field.
      if (object instanceof ObjectNode fields) {
        fields.putIfAbsent("backlog", fields.nullNode());
      }
      return type == null || object.path("version").asInt() != VERSION
          ? Optional.empty()
          : Optional.of(JSON.treeToValue(object, type));
    } catch (JsonProcessingException other) {
      return Optional.empty();
    }
  }

  private static final class InstantReader extends FromStringDeserializer<Instant> {
    InstantReader() {
      super(Instant.class);
    }

    @Override
    protected Instant _deserialize(String text, DeserializationContext context) {
      return Instant.parse(text);
    }
  }
}
