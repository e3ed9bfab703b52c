package dev.headwater.decoding;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Body;
import dev.headwater.http.Spool;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.value.Json;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Component("Reads the items of one list in a JSON body, each as a document.")
record JsonItemsDecoder(
    Location location,
    @Field("The keys that lead to the list, joined by dots. The word item steps into a list.")
        String itemsPath,
    @Field(value = CharsetNames.FIELD, orElse = "utf-8") String encoding)
    implements Decoder {
  private static final String ITEM = "item";

  JsonItemsDecoder {
    if (itemsPath.isEmpty()) {
      throw Failure.config(location, "\"items_path\" needs at least one key, such as data.users");
    }
    CharsetNames.require(encoding, location);
  }

  @Override
  public BodyFormat format() {
    return BodyFormat.JSON;
  }

  @Override
  public List<String> pathToDocuments() {
    return Stream.of((itemsPath + "." + ITEM).split("\\.", -1))
        .map(step -> step.equals(ITEM) ? "*" : step)
        .toList();
  }

  @Override
  public void documents(Body body, Consumer<@Nullable Object> sink) throws IOException {
    Spool text = CharsetNames.apply(encoding, body, location).utf8();
    try (JsonParser parser = Json.FACTORY.createParser(text.open())) {
      if (parser.nextToken() != null) {
        descend(parser, itemsPath + "." + ITEM, sink);
      }
      Json.requireEnd(parser);
    }
  }

  /** The whole body, since a next page's token lies beside the items. */
  @Override
  public @Nullable Object view(Body body) throws IOException {
    return Decoder.json().view(CharsetNames.apply(encoding, body, location));
  }

  private static void descend(JsonParser parser, String rest, Consumer<@Nullable Object> sink)
      throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        enter(parser, key, rest, sink);
      }
    } else if (parser.currentToken() == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        enter(parser, ITEM, rest, sink);
      }
    }
  }

  private static void enter(
      JsonParser parser, String step, String rest, Consumer<@Nullable Object> sink)
      throws IOException {
    if (rest.equals(step)) {
      sink.accept(Json.read(parser));
    } else if (rest.startsWith(step + ".")) {
      descend(parser, rest.substring(step.length() + 1), sink);
    } else {
      parser.skipChildren();
    }
  }
}
