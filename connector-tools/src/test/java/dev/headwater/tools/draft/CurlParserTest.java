package dev.headwater.tools.draft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.failure.Failure;
import dev.headwater.http.Request;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CurlParserTest {
  private static final String BODY = "{\"q\":\"it's 100%_sure! a\\\\b\"}";

  @ParameterizedTest
  @ValueSource(
      strings = {
        // Chrome
        """
    curl 'https://api.test/search?a=1&b=x%20y' \\
      -H 'authorization: Bearer t0k' \\
      -H 'content-type: application/json' \\
      -H 'priority: u=1, i' \\
      -H 'sec-ch-ua: "Chromium";v="140", "Not=A?Brand";v="24"' \\
      -H 'x-empty;' \\
      --data-raw $'{"q":"it\\'s 100%_sure\\u0021 a\\\\\\\\b"}'
    """,
        // Firefox
        """
    curl 'https://api.test/search?a=1&b=x%20y' --compressed -X POST -H 'Accept-Encoding: gzip, deflate, br, zstd' -H 'Authorization: Bearer t0k' \
    -H 'Content-Type: application/json' -H 'Connection: keep-alive' -H 'Sec-Fetch-Mode: cors' -H 'TE: trailers' --data-raw $'{"q":"it\\'s 100%_sure\\041 a\\\\\\\\b"}'
    """,
        // Postman
        """
    curl --location --request POST 'https://api.test/search?a=1&b=x%20y' \\\r
    --header 'Authorization: Bearer t0k' \\\r
    --header 'Content-Type: application/json' \\\r
    --data '{"q":"it'\\''s 100%_sure! a\\\\b"}'
    """,
        // Chrome, for cmd
        """
    curl ^"https://api.test/search?a=1^&b=x^%^20y^" ^\r
      -H ^"authorization: Bearer t0k^" ^\r
      -H ^"content-type: application/json^" ^\r
      --data-raw ^"^{^\\^"q^\\^":^\\^"it's 100^%^_sure^! a^\\^\\^\\^\\b^\\^"^}^"
    """,
        // Written by hand, for cmd
        """
    curl.exe "https://api.test/search?a=1&b=x%20y" ^
      -H "Authorization: Bearer t0k" -H "Content-Type: application/json" ^
      -d "{""q"":""it's 100%_sure! a\\\\\\\\b""}"
    """,
        // From a manual
        """
    $ curl -sSL -XPOST --oauth2-bearer t0k "api.test/search?a=1&b=x%20y" --json "{\\"q\\":\\"it's 100%_sure! a\\\\\\\\b\\"}" | jq .
    """
      })
  void everyDialectGivesTheSameRequest(String command) {
    Request request = CurlParser.parse(command);

    assertThat(request.method() + " " + request.url())
        .isEqualTo("POST https://api.test/search?a=1&b=x%20y");
    assertThat(request.headers().toMultimap())
        .isEqualTo(
            Map.of(
                "authorization",
                List.of("Bearer t0k"),
                "content-type",
                List.of("application/json")));
    assertThat(request.body()).isEqualTo(BODY);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " https://me:pw@api.test/a?q=x%20y#top\n",
        "curl -G -u me:pw https://api.test/a -d q=x%20y",
        "\uFEFFcurl\u00a0-u ‘me:pw’ “https://api.test/a?q=x%20y”",
        "curl.exe `\n -u me:pw `\n 'https://api.test/a?q=x%20y'"
      })
  void aGetWithAPassword(String command) {
    Request request = CurlParser.parse(command);

    assertThat(request.method() + " " + request.url()).isEqualTo("GET https://api.test/a?q=x%20y");
    assertThat(request.headers().get("Authorization")).isEqualTo("Basic bWU6cHc=");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      curl -X DELETE https://api.test/a      | A connector reads with GET or POST, and DELETE could change data, so nothing was sent.
      curl https://api.test -d @body.json    | -d @body.json names a file. Paste its content instead.
      curl https://api.test -H 'A: b         | The command opens a ' that it does not close.
      curl https://api.test -H A: b          | The command has more than one URL. Does a value with spaces lack its quotes?
      curl https://api.test --cert me.pem    | A connector has no use for cURL's option --cert. Remove it and try again.
      curl https://api.test -H               | The option -H needs a value.
      ftp://api.test/a                       | Paste an http:// or https:// URL, or a cURL command that has one.
      curl                                   | Paste an http:// or https:// URL, or a cURL command that has one.
      Invoke-WebRequest -Uri https://api.test | This is not a cURL command. In the browser, choose Copy as cURL.
      """)
  void aCommandThatCannotBeUsedIsExplained(String command, String message) {
    assertThatThrownBy(() -> CurlParser.parse(command))
        .isInstanceOf(Failure.class)
        .hasMessage(message);
  }
}
