package dev.headwater.server.editing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.engine.PluginSet;
import dev.headwater.server.api.EditingApi.Diagnostic;
import dev.headwater.server.api.EditingApi.QuickFix;
import dev.headwater.server.api.EditingApi.StreamOutline;
import dev.headwater.server.api.EditingApi.Validation;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.tools.demo.DemoShop;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class EditingRoutesTest {
  private static final ManifestFile FILE =
      new ManifestFile(Path.of("/workspace/shop/manifest.yaml"), PluginSet.NONE);

  @Test
  void theDemoIsClean() {
    Validation validation =
        EditingRoutes.lint(FILE, "\uFEFF" + DemoShop.manifestText().replace("\n", "\r\n"));

    assertThat(validation.diagnostics()).isEmpty();
    assertThat(validation.streams())
        .allMatch(StreamOutline::valid)
        .extracting(StreamOutline::name)
        .containsExactly("orders", "products", "reviews", "customers");
  }

  @Test
  void oneMistakeDoesNotHideTheOthers() {
    assertThat(
            findings(
                """
        check: {stream_names: [ordrs]}
        spec: {connection_specification: {properties: {token: {}}}}
        streams:
          - name: orders
            primary_kee: id
            retriever:
              requester:
                url: "{{ config['tokn'] }}"
                path: "{{ 1 + }}"
                http_method: GET
                http_method: POST
              record_selector: {extractor: {field_path: []}}
              paginator: {pagination_strategy: {type: CursorPaginaton}}
        """))
        .containsExactly(
            "1 ERROR the manifest has no stream \"ordrs\"; did you mean orders?",
            "4 WARNING this stream declares no fields, here or in a schema file",
            "5 WARNING DeclarativeStream has no field \"primary_kee\", so it is ignored; did you mean primary_key?",
            "8 WARNING the spec declares no input \"tokn\"; did you mean token?",
            "9 ERROR template error: expected an expression, but found \"}}\"",
            "11 WARNING duplicate key \"http_method\"; this value replaces the one on line 10",
            "13 WARNING NoPagination has no field \"pagination_strategy\", so it is ignored; add \"type: DefaultPaginator\"");
  }

  @Test
  void aQuickFixFitsTheTextAsItWasSent() {
    String clean = "\uFEFF" + DemoShop.manifestText();
    String text = clean.replace("lookback_window", "lookback_windw");

    Diagnostic misspelt = EditingRoutes.lint(FILE, text).diagnostics().get(1);
    QuickFix fix = misspelt.fix();

    assertThat(misspelt.rule()).isEqualTo("unknown-field");
    assertThat(text.substring(0, fix.from()) + fix.insert() + text.substring(fix.to()))
        .isEqualTo(clean);
  }

  @Test
  void everyBrokenReferenceIsFound() {
    assertThat(
            findings(
                """
        definitions: {orders: {}}
        streams:
          - $ref: "#/definitions/order"
          - "#/nothing"
        """))
        .containsExactly(
            "3 ERROR the reference \"#/definitions/order\" leads nowhere: there is no \"order\"; did you mean orders?",
            "4 ERROR the reference \"#/nothing\" leads nowhere: there is no \"nothing\"");
  }

  @Test
  void textThatIsNoManifestGetsOneError() {
    assertThat(findings(""))
        .containsExactly(
            "1 ERROR a manifest must be an object with \"streams\", but this is empty");
    assertThat(findings("a: [1\nb: 2"))
        .containsExactly("2 ERROR not valid YAML: expected ',' or ']', but got :");
  }

  private static List<String> findings(String text) {
    return EditingRoutes.lint(FILE, text).diagnostics().stream()
        .map(found -> found.position().line() + " " + found.severity() + " " + found.message())
        .toList();
  }
}
