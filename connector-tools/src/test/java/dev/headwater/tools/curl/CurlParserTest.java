package dev.headwater.tools.curl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.headwater.failure.Failure;
import dev.headwater.http.Request;
import dev.headwater.tools.curl.CurlCommand.AwsSignature;
import dev.headwater.tools.curl.CurlCommand.ClientCertificate;
import dev.headwater.tools.curl.Placeholder.Source;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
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
        // Safari
        """
    curl 'https://api.test/search?a=1&b=x%20y' \\
    -X 'POST' \\
    -H 'Content-Type: application/json' \\
    -H 'Authorization: Bearer t0k' \\
    -H 'Sec-Fetch-Dest: empty' \\
    -H 'Content-Length: 29' \\
    --data-binary $'{"q":"it\\'s 100%_sure\\x21 a\\\\\\\\b"}'
    """,
        // Postman, for cmd
        """
    curl --location "https://api.test/search?a=1&b=x%20y" ^
    --header "Authorization: Bearer t0k" ^
    --header "Content-Type: application/json" ^
    --data "{\\"q\\":\\"it's 100%_sure! a\\\\\\\\b\\"}"
    """,
        // On one line, for cmd
        """
    set TOKEN=t0k
    C:\\Users\\me>curl "https://api.test/search?a=1&b=x%20y" -H "Authorization: Bearer %TOKEN%" -H "Content-Type: application/json" --data-raw "{""q"":""it's 100%_sure! a\\\\\\\\b""}"
    """,
        // From a script
        """
    #!/bin/sh
    # Don't run curl -X DELETE https://api.test here.
    export TOKEN='t0k' HOST=api.test
    ORDERS=$(/usr/bin/curl --header="Authorization: Bearer $TOKEN" --url="https://${HOST}/search?a=1&b=x%20y" \\\s
      -H content-type:application/json -d @- 2>/dev/null <<'END'
    {"q":"it's 100%_sure! a\\\\b"}
    END
    )
    """,
        // From a manual
        """
    $ curl -sSL -H Accept: -XPOST --oauth2-bearer t0k "api.test/search?a=1&b=x%20y" --json "{\\"q\\":\\"it's 100%_sure! a\\\\\\\\b\\"}" | jq .
    """
      })
  void everyDialectGivesTheSameRequest(String command) {
    Request request = parse(command).request();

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
        "GET https://me:pw@api.test/a?q=x%20y HTTP/1.1",
        "# The list\r\n<https://me:pw@api.test/a?q=x%20y>\r\n",
        "Use curl to list them, it's quick:\n```bash\ncurl -u me:pw https://api.test/a?q=x%20y\n```",
        "Run `curl -u me:pw https://api.test/a?q=x%20y` first.",
        "me@box:~$ curl -ume:pw \\\n> https://api.test/a?q=x%20y\n{\"data\": \"it's here\"}",
        "# curl -fsSku me:pw https://api.test/a?q=x%20y # all of them",
        "curl –user “me:pw” —silent –L 'https://api.test/a?q=x%20y' && echo done",
        "curl https://api.test/a\r  -u me:pw\r  --url-query 'q=x y' -o out.json;",
        "sudo curl --no-progress-meter --retry=3 -u me:pw -- https://api.test/a?q=x%20y|jq '.[0]'",
        "curl -Gs -u me:pw https://api.test/a --data-urlencode 'q=x y' > out.json 2>&1",
        "curl.exe `\n -u me:pw `\n 'https://api.test/a?q=x%20y'"
      })
  void aGetWithAPassword(String command) {
    Request request = parse(command).request();

    assertThat(request.method() + " " + request.url())
        .matches("GET https://api.test/a\\?q=x(%20|\\+)y");
    assertThat(request.headers().get("Authorization")).isEqualTo("Basic bWU6cHc=");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      curl -X DELETE https://api.test/a      | A connector reads with GET or POST, and DELETE could change data, so nothing was sent.
      curl $URL -d @body.json -u me:$(pass x) | The command needs a value for the variable $URL, the output of pass, the file body.json, so nothing was sent.
      curl -I https://api.test               | With -I, cURL asks only for the headers. Remove it, so that the records come too.
      curl https://api.test -F a=b           | A connector cannot send the multipart form of -F. If the API takes a plain form, use -d.
      curl https://api.test -x p:80          | Headwater takes its proxy from HTTPS_PROXY and HTTP_PROXY. Set those, and remove -x.
      curl https://api.test -b jar.txt       | The value of -b names a file. Give the cookies themselves, as in -b 'name=value'.
      curl https://api.test --haeder=s3cret  | A connector has no use for cURL's option --haeder; did you mean --header?
      curl https://api.test -H 'Key: ••••'   | The header "Key" holds dots in place of its value. Put the value there.
      curl https://api.test -H 'Key s3c:ret' | The header "Key" holds a character that HTTP does not allow.
      curl https://a.test; curl https://b.test | There is more than one cURL command. Paste only the one that lists the records.
      curl 'https://{shop}.api.test/a'       | The URL's host is a placeholder. Put the API's address in its place.
      curl https://a.test --aws-sigv4 aws:amz | --aws-sigv4 needs the keys. Add -u ACCESS_KEY_ID:SECRET_ACCESS_KEY.
      curl https://api.test -H 'A: b         | The command opens a ' that it does not close.
      curl https://api.test -H A: b          | The command has more than one URL. Does a value with spaces lack its quotes?
      curl https://api.test --resolve a:1:b  | A connector has no use for cURL's option --resolve. Remove it and try again.
      curl https://api.test -H               | The option -H needs a value.
      ftp://api.test/a                       | Paste an http:// or https:// URL, or a cURL command that has one.
      curl                                   | Paste an http:// or https:// URL, or a cURL command that has one.
      Invoke-WebRequest -Uri https://api.test | This is not a cURL command. In the browser, choose Copy as cURL.
      """)
  void aCommandThatCannotBeUsedIsExplained(String command, String message) {
    assertThatThrownBy(() -> parse(command).request())
        .isInstanceOf(Failure.class)
        .hasMessage(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      curl localhost:3000/a?x=1&y=2                       | http://localhost:3000/a?x=1&y=2      | ~~
      curl "https://a.test/?$filter=a&$top=5"             | https://a.test/?$filter=a&$top=5     | ~~
      curl 'https://a.test/?page\\[size\\]=5'             | https://a.test/?page[size]=5         | ~~
      curl https://a.test/Items(3)?q=%C3%A9%2CNAME%2C     | https://a.test/Items(3)?q=%C3%A9%2CNAME%2C | ~~
      curl https://a.test -d "{\\"q\\": \\"f(a: $after)\\"}" | https://a.test/                   | {"q": "f(a: $after)"}
      curl https://a.test -d 'a=$KEY' -d "b=\\$KEY" -d c=$ | https://a.test/                     | a=$KEY&b=$KEY&c=$
      curl https://a.test --json '{"a":' --json '1}'      | https://a.test/                      | {"a":1}
      curl https://a.test -d '{"a": "“b”"}'               | https://a.test/                      | {"a": "“b”"}
      """)
  void textThatLooksLikeSyntaxStaysText(String command, String url, String body) {
    Request request = parse(command).request();

    assertThat(request.url()).hasToString(url);
    assertThat(request.body()).isEqualTo(body);
  }

  @Test
  void placeholdersTakeTheGivenValues() {
    Map<Placeholder, String> values =
        Map.of(
            new Placeholder(Source.VARIABLE, "token"), "a 'b' $c",
            new Placeholder(Source.COMMAND, "date +%F"), "2026-03-01",
            new Placeholder(Source.FILE, "q.txt"), "x=1\r\n",
            new Placeholder(Source.FILE, "me.pem"), "both");

    CurlCommand command =
        CurlCommand.parse(
            "curl \"https://a.test/?d=$(date +%F)\" -H \"K: $token\" -d @q.txt --data-urlencode y@q.txt -E me.pem:pw",
            values::get);

    assertThat(command.request().url()).hasToString("https://a.test/?d=2026-03-01");
    assertThat(command.request().headers().get("K")).isEqualTo("a 'b' $c");
    assertThat(command.request().body()).isEqualTo("x=1&y=x%3D1%0D%0A");
    assertThat(command.certificate()).isEqualTo(new ClientCertificate("both", "both", "pw", null));
  }

  @Test
  void anAwsSignatureTakesTheKeysAndTheSessionToken() {
    CurlCommand command =
        parse(
            "curl --aws-sigv4 aws:amz -u id:se:cret -H 'x-amz-security-token: t' https://sqs.eu-west-1.aws.test");

    assertThat(command.signature())
        .isEqualTo(new AwsSignature("id", "se:cret", "t", "eu-west-1", "sqs"));
    assertThat(command.request().headers().size()).isZero();
  }

  @Test
  void headersThatAreGivenWinAndRepeatedOnesAreJoined() {
    Request request =
        parse(
                "curl -H 'Authorization: K 1' -u a:b -b a=1 -b b=2 -H 'X: 1' -H 'x: 2' https://a.test")
            .request();

    assertThat(request.headers().toMultimap())
        .isEqualTo(
            Map.of(
                "authorization",
                List.of("K 1"),
                "cookie",
                List.of("a=1; b=2"),
                "x",
                List.of("1, 2")));
  }

  @Test
  void damagedCommandsAreReadOrRefusedInWords() {
    String command =
        "T=a curl -sH \"A: $T$(b)\" ^\n 'https://a.test' -d $'\\x41' -d@- <<E | jq\n{}\nE";
    String signs = "'\"\\^$`()<>|&;#\n \f-“%";
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      StringBuilder damaged = new StringBuilder(command);
      for (int change = 0; change < 3; change++) {
        damaged.setCharAt(
            random.nextInt(damaged.length()), signs.charAt(random.nextInt(signs.length())));
      }
      String text = damaged.substring(0, random.nextInt(damaged.length() + 1));

      assertThat(catchThrowable(() -> CurlCommand.parse(text, placeholder -> "v")))
          .as(text)
          .matches(thrown -> thrown == null || thrown instanceof Failure);
    }
  }

  private static CurlCommand parse(String command) {
    return CurlCommand.parse(command, placeholder -> null);
  }
}
