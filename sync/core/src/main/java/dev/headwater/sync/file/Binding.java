package dev.headwater.sync.file;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.LogicalType;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.sync.catalog.StreamChoice;
import dev.headwater.time.ShortDurations;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds a file's nodes to its record, and puts what does not fit into the user's words. */
record Binding(Node root, List<String> lines) {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(
              DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY,
              DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS,
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          // YAML reads a field named "no" as false, which must not become the text "false".
          .withCoercionConfig(
              LogicalType.Textual,
              text -> text.setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
          .withConfigOverride(
              List.class, list -> list.setSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL)))
          .addModule(
              new SimpleModule()
                  .addDeserializer(
                      Duration.class, new TextReader<>(Duration.class, Binding::duration))
                  .addDeserializer(ZoneId.class, new TextReader<>(ZoneId.class, Binding::zone)))
          .build();

  ConnectionFile bind() {
    Map<String, @Nullable Object> values = Values.objectOrEmpty(root.value());
    // A stream's name alone chooses nothing.
    Map<String, @Nullable Object> streams = Values.asObject(values.get("streams"));
    if (streams != null) {
      streams.replaceAll((name, choice) -> requireNonNullElse(choice, Map.of()));
    }
    try {
      return MAPPER.readValue(Json.print(values), ConnectionFile.class);
    } catch (JsonMappingException misfit) {
      throw explain(misfit);
    } catch (JsonProcessingException malformed) {
      throw Failure.config(root.location(), "this file holds a value that is too large");
    }
  }

  /** Where a key stands. Nodes know the place of its value, which may begin on a later line. */
  Location placeOfKey(String key, Node value) {
    Location place = value.location();
    for (int line = Math.min(place.line(), lines.size()); line > 0; line--) {
      String text = lines.get(line - 1);
      int column =
          line == place.line() ? text.lastIndexOf(key, place.column() - 2) : text.indexOf(key);
      if (column >= 0 && !text.stripLeading().startsWith("#")) {
        return new Location(place.file(), line, column + 1);
      }
    }
    return place;
  }

  private Failure explain(JsonMappingException misfit) {
    Node node = root;
    String key = "";
    for (JsonMappingException.Reference step : misfit.getPath()) {
      String name = step.getFieldName();
      key = requireNonNullElse(name, key);
      node =
          requireNonNullElse(name == null ? node.at("/" + step.getIndex()) : node.get(name), node);
    }
    if (misfit instanceof UnrecognizedPropertyException unknown) {
      List<String> known =
          unknown.getKnownPropertyIds().stream().map(String::valueOf).sorted().toList();
      String hint = Suggestions.didYouMean(key, known);
      return Failure.config(
          placeOfKey(key, node),
          "unknown key \""
              + key
              + "\""
              + (hint.isEmpty() ? "; the keys here are " + String.join(", ", known) : hint));
    }
    Class<?> type =
        misfit instanceof MismatchedInputException mismatch ? mismatch.getTargetType() : null;
    return Failure.config(
        node.location(),
        "\"%s\" takes %s".formatted(key, wanted(requireNonNullElse(type, String.class), node)));
  }

  /** It never quotes the value, which may be a secret in the wrong place. */
  private static String wanted(Class<?> type, Node given) {
    if (type.isEnum()) {
      List<String> words =
          Arrays.stream(type.getEnumConstants())
              .map(one -> ((Enum<?>) one).name().toLowerCase(Locale.ROOT))
              .toList();
      return words.stream()
          .collect(
              joining(
                  ", ", "one of ", Suggestions.didYouMean(String.valueOf(given.value()), words)));
    } else if (type == Duration.class) {
      return "a time such as 90m, 12h or 30d";
    } else if (type == ZoneId.class) {
      return "a time zone such as Europe/Paris"
          + Suggestions.didYouMean(String.valueOf(given.value()), ZoneId.getAvailableZoneIds());
    } else if (type == Boolean.class || type == boolean.class) {
      return "true or false";
    } else if (Map.class.isAssignableFrom(type)) {
      return "each stream's name with its choices, such as {orders: {}, customers: {exclude: [phone]}}";
    } else if (type == StreamChoice.class) {
      return "choices such as {exclude: [phone]}, or {} for none";
    } else if (type.isRecord()) {
      return "keys with values, but this is " + given.kind();
    } else if (given.value() instanceof Boolean) {
      return "text; put quotes around a word such as no or on";
    }
    return "text, but this is " + (given.value() == null ? "empty" : given.kind());
  }

  private static @Nullable Duration duration(String text) {
    Duration time = ShortDurations.parse(text);
    return time == null || time.isZero() ? null : time;
  }

  private static @Nullable ZoneId zone(String text) {
    return ZoneId.getAvailableZoneIds().contains(text) ? ZoneId.of(text) : null;
  }

  private static final class TextReader<T> extends JsonDeserializer<T> {
    private final Class<T> type;
    private final Function<String, @Nullable T> parse;

    TextReader(Class<T> type, Function<String, @Nullable T> parse) {
      this.type = type;
      this.parse = parse;
    }

    @Override
    public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
      T value = parse.apply(parser.getText());
      return value == null ? context.reportInputMismatch(type, "malformed") : value;
    }
  }
}
