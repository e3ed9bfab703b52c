package dev.headwater.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.api.Source;
import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Which Python may run. Where it may, these tests get as far as looking for an interpreter. */
class ComponentOptionsTest {
  private static final String USES_PYTHON =
      "transformations: [{type: CustomTransformation, class_name: components.Mark}]";
  private static final String NO_INTERPRETER = "the Python /none/python does not exist";

  private final Workbench bench = new Workbench();

  @BeforeEach
  void setUp() {
    bench.api.on("/items", Reply.json("{'data':[{'id':1}]}"));
    bench.environment.put("HEADWATER_PYTHON", "/none/python");
  }

  @AfterEach
  void tearDown() {
    bench.close();
  }

  private String error(String... options) {
    Result result = bench.read(options);
    assertThat(result.err()).isEmpty();
    assertThat(result.errors()).hasSize(1);
    return result.errors().get(0);
  }

  @Test
  void aManifestWithoutPythonIgnoresWhatLiesBesideIt() {
    bench.write("components.py", "# café".getBytes(ISO_8859_1));
    bench.write("metadata.yaml", "{".getBytes(UTF_8));
    assertThat(bench.stream("").read().succeeded().ids()).containsExactly("1");

    bench.stream(USES_PYTHON);
    assertThat(error()).contains("components.py:1:6: this character is not valid UTF-8");
  }

  @Test
  void theOptionsWinOverTheFileBesideAndTheVariable() {
    bench.stream(USES_PYTHON);
    assertThat(error()).contains("there is no components.py beside the manifest");
    assertThat(error("--components", "none.py")).contains("none.py: the components file does not");

    String named = bench.write("lib/mine.py", new byte[0]).toString();
    assertThat(error("--components", named)).contains(NO_INTERPRETER);
    assertThat(error("--components", named, "--python", "/other")).contains("Python /other does");
  }

  @Test
  void aConfigRunsPythonOnlyIfThatIsAllowed() {
    String manifest =
        "'__injected_declarative_manifest': {'streams': [{'name': 'items', 'transformations': [{'class_name': 'components.Mark'}], 'retriever': {'requester': {'url': '%s/items'}, 'record_selector': {'extractor': {'field_path': ['data']}}}}]}"
            .formatted(bench.api.url());
    String file = bench.write("components.py", new byte[0]).toString();
    bench.config("{" + manifest + "}");
    assertThat(error()).contains("a manifest inside the config runs Python only with --components");
    assertThat(error("--components", file)).contains(NO_INTERPRETER);

    bench.config("{" + manifest + ", '__injected_components_py': 'class Mark: pass'}");
    assertThat(error()).contains("runs only if AIRBYTE_ENABLE_UNSAFE_CODE is true");
    bench.environment.put("AIRBYTE_ENABLE_UNSAFE_CODE", "true");
    assertThat(error()).contains(NO_INTERPRETER);
  }

  @Test
  @Tag("full")
  void anEmbeddedSourceRunsPythonOnlyIfAsked() {
    bench.stream(USES_PYTHON)
        .components(
            """
            class Mark:
                def transform(self, record, *args, **kwargs):
                    record["marked"] = True
            """);
    Path manifest = bench.folder.resolve("m.yaml");
    List<Object> marks = new ArrayList<>();
    Source.Receiver receiver =
        new Source.Receiver() {
          @Override
          public void record(String stream, Map<String, Object> data) {
            marks.add(data.get("marked"));
          }

          @Override
          public void state(String stream, Map<String, Object> state) {}
        };

    assertThatThrownBy(() -> Source.load(manifest).read("{}", Map.of(), receiver))
        .hasMessageContaining("Source.loadWithPython runs Python");
    Source.loadWithPython(manifest).read("{}", Map.of(), receiver);
    assertThat(marks).containsExactly(true);
  }
}
