package dev.headwater.decoding;

import com.fasterxml.jackson.core.JsonParser;
import dev.headwater.http.Body;
import dev.headwater.scanner.JsonScanner;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Json;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** A decoder of JSON documents. It scans for records, and parses what the scanner declines. */
public interface ScanningDecoder extends Decoder {
  JsonScanner scanner();

  /** Has the reader consume each document, from the parser's current token. */
  void parse(Body body, IOConsumer<JsonParser> reader) throws IOException;

  @Override
  default void documents(Body body, Consumer<@Nullable Object> sink) throws IOException {
    parse(body, parser -> sink.accept(Json.read(parser)));
  }

  @Override
  default void select(Body body, FieldPath path, Consumer<@Nullable Object> sink)
      throws IOException {
    if (!path.isForwardOnly()) {
      Decoder.super.select(body, path, sink);
      return;
    }
    JsonScanner.ScanResult scan = scanner().scan(body.utf8(), path, sink);
    if (!scan.complete()) {
      parse(body, new JsonWalk(path, skipping(scan.records(), sink))::select);
    } else if (scan.outline() != null) {
      body.keepView(LazyJson.ofOutline(scan.outline()));
    }
  }

  private static Consumer<@Nullable Object> skipping(long count, Consumer<@Nullable Object> sink) {
    long[] left = {count};
    return record -> {
      if (left[0]-- <= 0) {
        sink.accept(record);
      }
    };
  }
}
