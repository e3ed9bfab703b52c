package dev.headwater.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.PluginSet;
import dev.headwater.failure.Location;
import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Holds what each field declares that its templates see against what the engine binds there.
 *
 * <p>Each template of the sample manifests is replaced in turn by one that names every declared
 * variable and then an unknown one. The engine's error for the unknown one lists what it has bound.
 */
class TemplateVariablesTest {
  private static final Path SAMPLES = Path.of("src/test/resources/template-variables.yaml");
  private static final String UNKNOWN = "nothing_of_that_name";
  private static final Pattern COMPLAINT =
      Pattern.compile("unknown variable \"(\\w+)\"(?:; here there are ((?:\\w+, )*\\w+))?");

  private record Probe(Node manifest, ComponentNode component, TemplateNode template) {
    String field() {
      return component.type() + "." + template.field();
    }
  }

  private final Workbench bench = new Workbench();
  private final MockApi otherServer = new MockApi();

  @BeforeEach
  void serve() {
    bench.environment.put("AIRBYTE_STAGING_DIRECTORY", bench.folder.toString());
    bench.config(
        "{'choice':'a','items':[{'name':'made'}],'other_server':'" + otherServer.url() + "'}");
    bench.catalog(
        "{'streams':[{'stream':{'name':'items','json_schema':{'properties':{'id':{}}}},'sync_mode':'incremental'}]}");
    bench.api.on(
        "*",
        Reply.json(
            """
            {'data':[{'id':1,'at':'2026-02-01','inner':{'a':1},'list':[{'id':2}],'name':'items','type':'text'}],
             'status':'done','access_token':'t0ken-1','expires_in':60,'left':99,'spent':0,'reset':1900000000}
            """));
    bench.api.on("/refusing", Reply.status(401, "{}"));
    bench.api.on("/busy", Reply.status(500, "{}").header("Wait", "1"));
  }

  @AfterEach
  void close() {
    bench.close();
    otherServer.close();
  }

  @TestFactory
  Stream<DynamicTest> eachTemplateSeesWhatItsFieldDeclares() throws IOException {
    return probes().stream()
        .map(
            probe ->
                DynamicTest.dynamicTest(
                    probe.field() + " at " + probe.template().location(), () -> run(probe)));
  }

  @Test
  void theSamplesUseEveryFieldThatHasTemplatesOrDeclaresVariables() throws IOException {
    Set<String> sampled = new HashSet<>();
    for (Probe probe : probes()) {
      sampled.add(probe.field());
      for (ComponentNode at = probe.component(); at.parent() != null; at = at.parent()) {
        sampled.add(at.parent().type() + "." + at.field());
      }
    }
    Map<String, Object> schema = Manifests.jsonSchema();
    Set<String> declared = new TreeSet<>();
    collectFields("DeclarativeSource", schema, declared);
    Values.objectOrEmpty(schema.get("definitions"))
        .forEach((type, definition) -> collectFields(type, definition, declared));
    declared.removeAll(sampled);
    // A custom class is opaque to an inspection, and no read renders the consent page.
    assertThat(declared)
        .containsExactly("CustomPaginationStrategy.page_size", "OAuthAuthenticator.consent_url");
  }

  private void run(Probe probe) {
    ComponentNode component = probe.component();
    TemplateNode template = probe.template();
    List<String> declared = new ArrayList<>(template.availableVariables());
    // The variable exists only where there are such properties.
    ComponentNode requester = component.nearest(outer -> outer.is("HttpRequester"));
    if (requester == null || !Json.print(requester.node().value()).contains("Properties")) {
      declared.remove("query_properties");
    }
    String naming = "{{ [" + String.join(", ", declared) + ", " + UNKNOWN + "] }}";
    bench.manifest(Json.print(replaced(probe.manifest(), template.location(), naming)));
    bench.state(component.is("StateDelegatingStream") ? "{'at':'2026-02-01'}" : "{}");
    Result result = bench.read();

    String said = String.join("\n", result.errors()) + "\n" + String.join("\n", result.warnings());
    Matcher complaint = COMPLAINT.matcher(said);
    assertThat(complaint.find()).as("the read reaches the template; it said: %s", said).isTrue();
    assertThat(complaint.group(1)).as("the first variable that is not bound").isEqualTo(UNKNOWN);
    assertThat(complaint.group(2).split(", "))
        .as("the bound variables")
        .containsExactlyInAnyOrderElementsOf(declared);
  }

  private static List<Probe> probes() throws IOException {
    List<String> lines = Files.readAllLines(SAMPLES);
    List<Probe> probes = new ArrayList<>();
    for (Node sample : Documents.read(SAMPLES, "samples").children()) {
      Inspection inspection =
          new Inspection(sample, PluginSet.NONE, broken -> fail(broken.getMessage()));
      for (ComponentNode component : inspection.components()) {
        component.templates().stream()
            .filter(template -> !lines.get(template.location().line() - 1).endsWith("# not probed"))
            .forEach(template -> probes.add(new Probe(sample, component, template)));
      }
    }
    return probes;
  }

  private static Object replaced(Node node, Location place, String template) {
    if (node instanceof Node.Mapping mapping) {
      Map<String, Object> object = new LinkedHashMap<>();
      mapping.entries().forEach((key, inner) -> object.put(key, replaced(inner, place, template)));
      return object;
    } else if (node instanceof Node.Sequence list) {
      return list.items().stream().map(item -> replaced(item, place, template)).toList();
    }
    return node.location().equals(place) ? template : node.value();
  }

  /** An object that is no component has no type, so its fields are named as in ".target". */
  private static void collectFields(String type, Object definition, Set<String> fields) {
    Values.objectOrEmpty(Values.objectOrEmpty(definition).get("properties"))
        .forEach(
            (name, field) -> {
              String schema = Json.print(field);
              if (schema.contains("\"x-template\"") || schema.contains("-variables\"")) {
                fields.add(type + "." + name);
              }
              collectFields("", field, fields);
            });
  }
}
