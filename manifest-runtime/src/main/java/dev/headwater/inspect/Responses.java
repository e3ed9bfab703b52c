package dev.headwater.inspect;

import dev.headwater.decoding.Decoder;
import dev.headwater.decoding.HeaderView;
import dev.headwater.http.Body;
import dev.headwater.http.Response;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows a response as a manifest's templates would see it. */
public final class Responses {
  private Responses() {}

  /** Throws if the text is not XML. */
  public static @Nullable Object xml(String text) throws IOException {
    try (Body body = Body.of(text)) {
      return Decoder.xml().view(body);
    }
  }

  /** The links of the Link header by their relation, each an object with its url. */
  public static Map<String, @Nullable Object> links(Response response) {
    return Values.objectOrEmpty(HeaderView.withLinks(response).get("link"));
  }
}
