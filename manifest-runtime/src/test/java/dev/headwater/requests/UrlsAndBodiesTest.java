package dev.headwater.requests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlsAndBodiesTest {
  @AutoClose final Workbench bench = new Workbench();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          API/a/{{ config.key }}/b           |                      | /a/x%23y/b
          API                                | a/{{ config.key }}/b | /a/x%23y/b
          API                                | {{ config.key }}     | /x%23y
          API/a?q={{ config.key }}&n=1       |                      | /a?q=x#y&n=1
          API/{{ config.key }}#note          |                      | /x%23y
          {{ 'API/' ~ config.key ~ '/b' }}   |                      | /x%23y/b
          API/{{ config.key.split('#')[1] }} |                      | /y
          {{ 'API/file?n=1#page=2' }}        |                      | /file?n=1
          {% if true %} {{ 'API/a#b' }}{% endif %} |                | /a
          API{{ '/a?page=2#top' }}           |                      | /a?page=2
          {{ 'API' }}/a?id={{ 'http://x/y#z' }}&n=1 |               | /a?id=http://x/y#z&n=1
          """)
  void hashThatATemplatePrintsIsEscaped(String url, String path, String target) {
    bench.api.on("*", Reply.json("{}"));
    bench.requester("url: \"%s\"\npath: \"%s\"".formatted(url, path == null ? "" : path));

    bench.config("{'key':'x#y'}").read().succeeded();

    assertThat(bench.api.targets()).containsExactly(target);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          request_body: {type: RequestBodyPlainText, value: '{"a":  1}'} |                  | {"a":  1}
          request_body: {type: RequestBodyPlainText, value: '{}'}        | application/json | {}
          request_body_data: '{"a":  1}'                                 | application/json | {"a":  1}
          request_body_data: '{"a":  1}'                                 | text/plain       | {"a":  1}
          request_body_data: "{{ {'a': true} }}"                         | application/json | {"a":true}
          request_body_data: "{{ {'a': 1} }}"                            |                  | a=1
          request_body_data: '{"a": 1}'             | application/x-www-form-urlencoded     | a=1
          """)
  void bodyGoesOutAsDeclared(String body, String type, String sent) {
    bench.api.on("/items", Reply.json("{}"));
    String headers = type == null ? "" : "\nrequest_headers: {content-type: " + type + "}";

    bench.requester("http_method: POST\n" + body + headers).read().succeeded();

    assertThat(bench.api.calls().get(0).body()).isEqualTo(sent);
  }
}
