package dev.headwater.decoding;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.http.Body;
import dev.headwater.manifest.Component;
import dev.headwater.scanner.JsonScanner;
import dev.headwater.value.Json;
import java.io.IOException;
import org.apache.commons.io.function.IOConsumer;

@Component("Reads JSON Lines: each line that is not blank is a document.")
record JsonlDecoder() implements ScanningDecoder {
  @Override
  public BodyFormat format() {
    return BodyFormat.JSON_LINES;
  }

  @Override
  public JsonScanner scanner() {
    return JsonScanner.LINES;
  }

  @Override
  public void parse(Body body, IOConsumer<JsonParser> reader) throws IOException {
    try (JsonParser parser = Json.FACTORY.createParser(body.utf8().open())) {
      int previous = 0;
      while (parser.nextToken() != null) {
        int line = parser.currentTokenLocation().getLineNr();
        if (line == previous) {
          throw notOneValue(line);
        }
        try {
          reader.accept(parser);
        } catch (JsonProcessingException malformed) {
          // The parser may notice only lines later that this one was left open.
          throw malformed.getLocation() == null ? malformed : notOneValue(line);
        }
        if (parser.currentTokenLocation().getLineNr() != line) {
          throw notOneValue(line);
        }
        previous = line;
      }
    }
  }

  private static IOException notOneValue(int line) {
    return new IOException("line " + line + " is not one whole JSON value");
  }
}
