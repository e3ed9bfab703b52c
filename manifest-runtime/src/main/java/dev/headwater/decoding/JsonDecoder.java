package dev.headwater.decoding;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.headwater.http.Body;
import dev.headwater.manifest.Component;
import dev.headwater.scanner.JsonScanner;
import dev.headwater.value.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

@Component("Reads a JSON body. If the body is a list, each item is a document of its own.")
record JsonDecoder() implements ScanningDecoder {
  @Override
  public BodyFormat format() {
    return BodyFormat.JSON;
  }

  @Override
  public JsonScanner scanner() {
    return JsonScanner.DOCUMENT;
  }

  @Override
  public void roots(Body body, Consumer<@Nullable Object> sink) throws IOException {
    Object root = LazyJson.view(body.utf8());
    body.keepView(root);
    if (root != null) {
      sink.accept(root);
    }
  }

  @Override
  public @Nullable Object view(Body body) throws IOException {
    Object kept = body.keptView();
    Object root = kept == null ? LazyJson.view(body.utf8()) : kept;
    if (root instanceof List<?> documents) {
      return documents.isEmpty() ? Map.of() : documents.get(0);
    }
    return root == null ? Map.of() : root;
  }

  @Override
  public void parse(Body body, IOConsumer<JsonParser> reader) throws IOException {
    try (JsonParser parser = Json.FACTORY.createParser(body.utf8().open())) {
      if (parser.nextToken() == JsonToken.START_ARRAY) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          reader.accept(parser);
        }
      } else if (parser.currentToken() != null) {
        reader.accept(parser);
      }
      Json.requireEnd(parser);
    }
  }
}
