package dev.headwater.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the manual's snippets, each in the place of a manifest where it belongs. */
class ManualTest {
  private static final Pattern SNIPPET = Pattern.compile("(?s)```yaml\n(.*?)```");

  private static final HeldCertificate CLIENT = new HeldCertificate.Builder().build();

  @AutoClose final Workbench bench = new Workbench();

  static List<String> snippets() throws IOException {
    List<String> snippets = new ArrayList<>();
    for (String page :
        List.of("manifests", "authentication", "incremental", "errors", "templates", "decoders")) {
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
        Reply.json(
            "{'ids':[1],'users':{'1':{}},'columns':[{'name':'id'}],'rows':[[1]],"
                + "'data':[{'id':1}],'items':[{'id':1,'active':true}],'access_token':'abc123'}"));
    bench.api.on("/rate_limit", Reply.json("{'core':{'remaining':900,'reset':1772370000}}"));
    bench.api.on("/export.csv", Reply.status(200, "Sales\nNo.,Total\n1,5\n"));
    bench.api.on("/export", Reply.status(200, "id;total\n1;5\n"));
    bench.api.on(
        "/orders/_changes",
        Reply.json("{'results':[{'id':1}],'last_seq':'1-a'}"),
        Reply.json("{'results':[],'last_seq':'1-a'}"));
    bench.config(
        "{'base_url':'"
            + bench.api.url()
            + "','certificate':"
            + Json.print(CLIENT.certificatePem())
            + ",'private_key':"
            + Json.print(CLIENT.privateKeyPkcs8Pem())
            + ",'token':'t0k3','token_secret':'s3cret-2','client_id':'app','client_secret':'s3cret','refresh_token':'r3fresh','tokens':'t0k1,t0k2','shop':'a','statuses':['open']}");
    String parent =
        "definitions: {products: {name: products, retriever: {requester: {url: API/p}, record_selector: {extractor: {field_path: [data]}}}}}";
    switch (yaml.substring(0, yaml.indexOf(':'))) {
      case "version", "definitions", "streams" -> bench.manifest(yaml);
      case "authenticator", "error_handler", "path", "request_headers", "client_certificate" ->
          bench.requester(yaml);
      case "retriever" ->
          bench.manifest(
              "streams:\n- name: items\n"
                  + yaml.replace("https://api.example.com", "API").indent(2));
      case "decoder" ->
          bench.stream(
              "url: API/export.csv",
              yaml + "record_selector: {extractor: {field_path: []}}",
              "",
              "");
      case "paginator" -> bench.retriever(yaml);
      case "extractor" -> bench.retriever("record_selector:\n" + yaml.indent(2));
      case "partition_router" -> bench.stream("", yaml, "", parent);
      case "incremental_sync" -> bench.stream(yaml);
      case "api_budget" -> bench.stream("", "", "", yaml);
      default -> throw new AssertionError("where does this belong?\n" + yaml);
    }

    assertThat(bench.read().succeeded().ids()).contains("1");
  }
}
