package dev.headwater.custom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.spi.Plugin;
import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsTest {
  private static final String EVERY_KIND =
      """
      import dev.headwater.spi.*;
      import dev.headwater.spi.Component.*;
      import java.util.*;

      public class Kinds implements Plugin {
        public Map<String, ComponentFactory> factories() {
          Map<String, ComponentFactory> all = new HashMap<>();
          all.put("Put", fields -> (Transformation) (object, context) ->
              object.put((String) fields.get("key"), context.evaluate((String) fields.get("to"))));
          all.put("Numbers", fields -> (Transformation) (object, context) ->
              object.put("n", List.of(1, new java.math.BigDecimal("1.50"), 0.1f)));
          all.put("Date", fields -> (Transformation) (object, context) -> object.put("at", new Date()));
          all.put("Odd", fields -> (Condition) (value, context) ->
              ((Number) (value instanceof Map<?, ?> record ? record.get("id") : value)).longValue() % 2 == 1);
          all.put("Words", fields -> (Decoder) (body, documents) -> {
            for (String word : new String(body.readAllBytes()).split(" ")) {
              documents.accept(Map.of("data", List.of(Map.of("id", Integer.valueOf(word)))));
            }
          });
          all.put("Next", fields -> (PaginationStrategy) (token, context) ->
              token == null ? context.evaluate("{{ last_record.id }}") : null);
          all.put("Login", fields -> (RequestEditor) (request, context, http) -> {
            Object token = http.send(new Http.Request("POST", (String) fields.get("login"), Map.of(), "")).json();
            http.conceal((String) token);
            return request.withHeader("X-Token", (String) token);
          });
          all.put("Busy", fields -> (ErrorHandler) (response, context) ->
              response.header("x-busy") == null ? ErrorHandler.Action.DEFAULT : ErrorHandler.Action.RETRY);
          all.put("Slow", fields -> (BackoffStrategy) (response, attempts, context) ->
              java.time.Duration.ofSeconds(7L * attempts));
          all.put("Fetch", fields -> (Generator) (context, http, objects) -> {
            String url = (String) context.evaluate((String) fields.get("url"));
            for (Object item : (List<?>) http.send(new Http.Request("GET", url, Map.of(), "")).json()) {
              try {
                objects.accept((Map<String, ?>) item);
              } catch (RuntimeException swallowed) {
              }
            }
          });
          all.put("Nosy", fields -> (Condition) (value, context) -> {
            try {
              return Class.forName("okhttp3.HttpUrl") != null;
            } catch (ClassNotFoundException hidden) {
              throw new IllegalStateException("isolated");
            }
          });
          return all;
        }
      }
      """;

  @TempDir static Path build;
  private static String kinds;

  @AutoClose final Workbench bench = new Workbench();

  @BeforeAll
  static void compileKinds() throws Exception {
    Path folder = Files.createDirectories(build.resolve("kinds/META-INF/services"));
    Files.writeString(folder.resolve(Plugin.class.getName()), "Kinds");
    kinds = jarOf(Files.writeString(build.resolve("kinds/Kinds.java"), EVERY_KIND));
  }

  private static String jarOf(Path source) throws Exception {
    String classes = Files.createTempDirectory(build, "classes").toString();
    String spi =
        Path.of(Plugin.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();
    run("javac", "-cp", spi, "-d", classes, source.toString());
    run(
        "jar",
        "-cf",
        classes + ".jar",
        "-C",
        classes,
        ".",
        "-C",
        source.getParent().toString(),
        "META-INF");
    return classes + ".jar";
  }

  private static void run(String tool, String... arguments) {
    StringWriter said = new StringWriter();
    PrintWriter out = new PrintWriter(said);
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(out, out, arguments))
        .as(said::toString)
        .isZero();
  }

  @BeforeEach
  void serve() {
    bench.api.on("/items", Reply.json("{'data':[{'id':1}]}"));
  }

  private Result read() {
    return bench.read("--plugin", kinds);
  }

  @Test
  void theExampleSignsRequestsAndReadsATable() throws Exception {
    Path example = Path.of("../examples/plugin");
    bench.api.on(
        "/visits", Reply.json("{'columns':['page','share'],'rows':[['/',0.50],['/a',null]]}"));
    Result result =
        bench
            .option("--manifest", "m.yaml", Files.readString(example.resolve("manifest.yaml")))
            .config("{'base_url':'" + bench.api.url() + "','signing_key':'key'}")
            .read("--plugin", jarOf(example.resolve("ReportsPlugin.java")));

    assertThat(result.succeeded().records())
        .containsExactly("{'page':'/','share':0.50}", "{'page':'/a','share':null}");
    assertThat(bench.api.calls().get(0).headers().get("X-Signature"))
        .isEqualTo("6cd8d6b4617ba9f25a40dd864bad4401a84fb58e6baeabaab6f3cfdcebd10bd4");
  }

  @Test
  void aClassThatNoPluginSuppliesFailsOnlyItsStream() {
    bench.manifest(
        """
        streams:
        - name: custom
          retriever: {type: CustomRetriever, class_name: Fetcch}
        - name: plain
          retriever: {requester: {url: API/items}, record_selector: {extractor: {field_path: [data]}}}
        """);

    assertThat(bench.read().errors())
        .containsExactly(
            "config_error: m.yaml:3:50: this needs the Python class Fetcch, and no --plugin supplies it;"
                + " a Python class must be named as components.NAME, or be one of airbyte_cdk");
    assertThat(read().errors().get(0)).endsWith("; did you mean Fetch?");
    assertThat(read().ids()).containsExactly("1");
    assertThat(bench.run("discover").all("catalog/streams/*/name")).containsExactly("plain");
  }

  @Test
  void pagesAreDecodedFilteredTransformedAndNormalized() {
    bench.api.on("/items", Reply.status(200, "1 2 3"), Reply.status(200, "5"));
    bench.stream(
        "",
        """
        decoder: {type: CustomDecoder, class_name: Words}
        record_selector:
          extractor: {field_path: [data]}
          record_filter: {type: CustomRecordFilter, class_name: Odd}
          schema_normalization: {type: CustomSchemaNormalization, class_name: Put, key: t, to: "{{ schema.title }}"}
        paginator:
          type: DefaultPaginator
          pagination_strategy: {type: CustomPaginationStrategy, class_name: Next}
          page_token_option: {inject_into: request_parameter, field_name: after}
        """,
        """
        schema_loader: {type: InlineSchemaLoader, schema: {title: T}}
        transformations: [{class_name: Put, to: "{{ record.id * 2 }}", $parameters: {key: twice}}]
        """,
        "");

    assertThat(read().succeeded().records())
        .containsExactly(
            "{'id':1,'twice':2,'t':'T'}",
            "{'id':3,'twice':6,'t':'T'}",
            "{'id':5,'twice':10,'t':'T'}");
    assertThat(bench.api.targets()).containsExactly("/items", "/items?after=3");
  }

  @Test
  void aRequesterKeepsItsFieldsAndItsTokenIsMasked() {
    bench.api.on("/login", Reply.json("'t0ken'"));
    bench.api.on("/items", Reply.json("{}").header("X-Busy", "1"), Reply.status(400, "bad t0ken"));
    bench.requester(
        """
        type: CustomRequester
        class_name: Login
        login: API/login
        authenticator: {type: BearerAuthenticator, api_token: abc}
        error_handler:
          type: CustomErrorHandler
          class_name: Busy
          backoff_strategies: [{type: CustomBackoffStrategy, class_name: Slow}]
        """);

    assertThat(read().errors().get(0)).endsWith("returned 400: bad ****");
    assertThat(bench.ticker.secondsSlept()).containsExactly(7.0);
    assertThat(bench.api.calls().get(1).headers().toMultimap())
        .containsEntry("authorization", List.of("Bearer abc"))
        .containsEntry("x-token", List.of("t0ken"));
  }

  @Test
  void aRetrieverRouterAndSchemaLoaderMakeTheirOwnRequests() {
    bench.api.on("/shops", Reply.status(503, ""), Reply.json("[{'shop':'a'}]"));
    bench
        .api
        .on("/a", Reply.json("[{'id':1},{'id':2}]"))
        .on("/schema", Reply.json("[{'title':'T'}]"));
    bench.manifest(
        """
        streams:
        - name: items
          schema_loader: {type: CustomSchemaLoader, class_name: Fetch, url: API/schema}
          retriever:
            type: CustomRetriever
            class_name: Fetch
            url: "API/{{ stream_partition.shop }}"
            partition_router: {type: CustomPartitionRouter, class_name: Fetch, url: API/shops}
        """);

    assertThat(read().succeeded().ids()).containsExactly("1", "2");
    assertThat(bench.run("discover", "--plugin", kinds).all("catalog/streams/*/json_schema/title"))
        .containsExactly("T");
  }

  @Test
  void aPluginThatSwallowsAFailureCannotHideIt() {
    bench.api.on("/a", Reply.json("[{'id':1}]"));
    bench.manifest(
        """
        streams:
        - name: items
          retriever: {class_name: Fetch, url: API/a}
          transformations: [{class_name: Date}]
        """);

    assertThat(read().errors())
        .containsExactly(
            "system_error: m.yaml:4:34: Date gave a java.util.Date, which JSON cannot hold");
  }

  @Test
  void theConfigIsChangedAndCheckedAndTheStateIsMigrated() {
    bench.stream(
            "",
            "",
            """
            state_migrations: [{type: CustomStateMigration, class_name: Put, key: id, to: "{{ config.n }}"}]
            incremental_sync:
              type: IncrementingCountCursor
              cursor_field: id
              start_value_option: {inject_into: request_parameter, field_name: after}
            """,
            """
            spec:
              connection_specification: {type: object}
              config_normalization_rules:
                transformations: [{type: CustomConfigTransformation, class_name: Put, key: n, to: "{{ config.n + 1 }}"}]
                validations:
                - {type: DpathValidator, field_path: [n], validation_strategy: {type: CustomValidationStrategy, class_name: Odd}}
            """)
        .state("{'old':1}");

    bench.config("{'n':4}");
    read().succeeded();
    assertThat(bench.api.targets()).containsExactly("/items?after=5");
    bench.config("{'n':5}");
    assertThat(read().errors().get(0))
        .endsWith("the config has 6 at n, which is not valid: Odd does not accept it");
  }

  @Test
  void javasNumbersKeepTheirDigits() {
    bench.stream("transformations: [{class_name: Numbers}]");

    assertThat(read().succeeded().records()).containsExactly("{'id':1,'n':[1,1.50,0.1]}");
  }

  @Test
  void aPluginSeesNoneOfOurLibrariesAndFailsAtItsLine() {
    bench.retriever(
        "record_selector: {extractor: {field_path: [data]}, record_filter: {class_name: Nosy}}");

    assertThat(read().errors())
        .containsExactly(
            "system_error: m.yaml:6:84: Nosy failed: java.lang.IllegalStateException: isolated");
  }

  @Test
  void aComponentOfTheWrongKindIsRefused() {
    bench.requester("authenticator: {type: CustomAuthenticator, class_name: Odd}");

    assertThat(read().errors().get(0))
        .endsWith("Odd must be a Component.RequestEditor to stand in \"authenticator\"");
  }

  @Test
  void aFileThatIsNoPluginIsNamed() {
    bench.requester("");

    assertThat(bench.read("--plugin", bench.folder.resolve("m.yaml").toString()).errors())
        .containsExactly(
            "config_error: m.yaml: a plug-in must be a jar, and this cannot be read as one");
    assertThat(bench.read("--plugin", "none.jar").errors())
        .containsExactly("config_error: none.jar: there is no such plug-in jar");
    assertThat(bench.read("--plugin", kinds, "--plugin", kinds).errors().get(0))
        .endsWith("an earlier plug-in supplies Busy too");
  }
}
