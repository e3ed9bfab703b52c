package dev.headwater.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the manual's snippets, each in the place of a manifest where it belongs. */
class ManualTest {
  private static final Pattern SNIPPET = Pattern.compile("(?s)```yaml\n(.*?)```");

  @AutoClose final Workbench bench = new Workbench();

  static List<String> snippets() throws IOException {
    List<String> snippets = new ArrayList<>();
    for (String page :
        List.of("manifests", "authentication", "incremental", "errors", "templates")) {
      SNIPPET
          .matcher(Files.readString(Path.of("../docs", page + ".md")))
          .results()
          .forEach(match -> snippets.add(match.group(1)));
    }
    return snippets;
  }

  @ParameterizedTest
  @MethodSource("snippets")
  void snippetReadsRecords(String yaml) {
    bench.api.on(
        "*",
        Reply.json("{'data':[{'id':1}],'items':[{'id':1,'active':true}],'access_token':'abc123'}"));
    bench.api.on("/rate_limit", Reply.json("{'core':{'remaining':900,'reset':1772370000}}"));
    bench.config(
        "{'base_url':'"
            + bench.api.url()
            + "','client_id':'app','client_secret':'s3cret','refresh_token':'r3fresh','tokens':'t0k1,t0k2','shop':'a','statuses':['open']}");
    String parent =
        "definitions: {products: {name: products, retriever: {requester: {url: API/p}, record_selector: {extractor: {field_path: [data]}}}}}";
    switch (yaml.substring(0, yaml.indexOf(':'))) {
      case "version", "definitions" -> bench.manifest(yaml);
      case "authenticator", "error_handler", "path" -> bench.requester(yaml);
      case "extractor" -> bench.retriever("record_selector:\n" + yaml.indent(2));
      case "partition_router" -> bench.stream("", yaml, "", parent);
      case "incremental_sync" -> bench.stream(yaml);
      case "api_budget" -> bench.stream("", "", "", yaml);
      default -> throw new AssertionError("where does this belong?\n" + yaml);
    }

    assertThat(bench.read().succeeded().ids()).contains("1");
  }
}
