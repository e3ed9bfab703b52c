package dev.headwater.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.secret.Secrets;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recordings replay although next links are no longer requested as they were then. */
class OlderLinksTest {
  private static RecordedExchange exchange(String url, String header, int status) {
    Map<String, String> headers = header.isEmpty() ? Map.of() : Map.of("x-key", header);
    return new RecordedExchange(
        new RecordedRequest("GET", url, headers, ""), status, Headers.of(), () -> new byte[0], "");
  }

  private static int replay(String recorded, String header, String asked) throws IOException {
    Replay replay =
        new Replay(
            List.of(exchange("https://api.test/first", "", 200), exchange(recorded, header, 206)),
            new Secrets(),
            null);
    try (Response response =
        replay.send(new Request("GET", HttpUrl.get(asked), Headers.of(), ""))) {
      return response.status();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "http://api.test/next, '', https://api.test/next",
    "https://cdn.test/next, Bearer redacted, https://cdn.test/next",
    "https://cdn.test/next?key=redacted, '', https://cdn.test/next",
    "https://api.test/next?f=a&f=b&f=a&f=b, '', https://api.test/next?f=a&f=b",
    "https://api.test/next?f=a&f=b&f=a&f=b&f=a&f=b, '', https://api.test/next?f=a&f=b&f=a&f=b"
  })
  void aLinkFindsItsOlderRecording(String recorded, String header, String asked)
      throws IOException {
    assertThat(replay(recorded, header, asked)).isEqualTo(206);
  }

  @ParameterizedTest
  @CsvSource({
    "https://api.test/next, '', http://api.test/next",
    "https://api.test/next, Bearer redacted, https://api.test/next",
    "https://cdn.test/next, plain, https://cdn.test/next",
    "https://api.test/next?f=a&f=b&f=c, '', https://api.test/next?f=a&f=b"
  })
  void anyOtherDifferenceHasNoRecording(String recorded, String header, String asked) {
    assertThatThrownBy(() -> replay(recorded, header, asked))
        .hasMessageContaining("has no recording");
  }
}
