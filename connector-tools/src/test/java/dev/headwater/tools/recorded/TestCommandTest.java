package dev.headwater.tools.recorded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.testing.Invocation;
import dev.headwater.tools.testing.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Element;

class TestCommandTest {
  private static final String MANIFEST =
      """
      streams:
      - name: items
        primary_key: id
        retriever:
          requester: {url: "{{ config.url }}/items"}
          record_selector: {extractor: {field_path: [data]}}
      """;
  private static final String CHANGE =
      """
        transformations:
        - {type: RemoveFields, field_pointers: [[price]]}
        - {type: AddFields, fields: [{path: [size, unit], value: "<cm>"}]}
      """;

  @TempDir Path folder;

  @BeforeEach
  void record() throws IOException {
    try (MockApi api = new MockApi()) {
      api.on(
          "/items",
          call -> Reply.json("{'data':[{'id':1,'price':1.50,'size':{}}],'more':[{'id':2}]}"));
      Reading.of(folder, MANIFEST, Map.of("url", api.url()), "--record", path("tests/first"));
    }
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  private Invocation test(String manifest, String... options) throws IOException {
    Files.writeString(folder.resolve("manifest.yaml"), manifest);
    List<String> arguments = new ArrayList<>(List.of("test", folder.toString()));
    arguments.addAll(List.of(options));
    return Invocation.in(folder, arguments.toArray(String[]::new));
  }

  @Test
  void anUnchangedManifestPassesOffline() throws IOException {
    assertThat(test(MANIFEST))
        .isEqualTo(
            new Invocation(
                0,
                "passed  tests/first  1 record. Recorded from 127.0.0.1.\n1 of 1 tests pass.\n",
                ""));
  }

  @Test
  void aChangeIsShownFieldByFieldUntilItIsAccepted() throws IOException {
    Invocation failed = test(MANIFEST + CHANGE);

    assertThat(failed.exit()).isOne();
    assertThat(failed.out())
        .isEqualTo(
            """
            failed  tests/first  1 record. Recorded from 127.0.0.1.
              items: price of the record id=1
                - 1.50
              items: size.unit of the record id=1
                + "<cm>"
            0 of 1 tests pass. If the differences are intended, accept them with --update.
            """);
    assertThat(test(MANIFEST + CHANGE, "--update").out()).startsWith("updated tests/first");
    assertThat(test(MANIFEST + CHANGE).exit()).isZero();
    assertThat(test(MANIFEST).exit()).isOne();
  }

  @Test
  void aDoubtIsShownWithItsCodeAndFailsOnlyAStrictTest() throws IOException {
    try (MockApi api = new MockApi()) {
      String link = "<" + api.url() + "/items?page=2>; rel=\"next\"";
      api.on("/items", call -> Reply.json("{'data':[{'id':1}]}").header("Link", link));
      Reading.of(folder, MANIFEST, Map.of("url", api.url()), "--record", path("tests/first"));
    }

    Invocation lenient = test(MANIFEST);
    Invocation strict = test(MANIFEST, "--strict");

    assertThat(lenient.out()).startsWith("passed").contains("items is in doubt (more-pages)");
    assertThat(lenient.exit()).isZero();
    assertThat(strict.out()).startsWith("failed").endsWith("0 of 1 tests pass.\n");
    assertThat(strict.exit()).isOne();
    assertThat(test(MANIFEST, "--format=json").out())
        .contains("\"doubts\":[{\"stream\":\"items\",\"code\":\"more-pages\",\"file\":");
    assertThat(test(MANIFEST + "  dismiss_doubts: [more-pages]\n", "--strict").exit()).isZero();
  }

  @Test
  void jsonListsLostAndNewRecords() throws IOException {
    assertThat(
            test(MANIFEST.replace("[data]", "[more]"), "--format", "json")
                .out()
                .replace("\\\"", "'"))
        .isEqualTo(
            """
            [{"name":"tests/first","description":"Recorded from 127.0.0.1.","status":"failed","records":1,"errors":[],"differences":[\
            {"stream":"items","subject":"the record id=1","expected":"{'id':1,'price':1.50,'size':{}}","actual":null},\
            {"stream":"items","subject":"the record id=2","expected":null,"actual":"{'id':2}"}],"doubts":[]}]
            """);
  }

  @Test
  void aRequestWithNoRecordingIsNeverAccepted() throws IOException {
    Invocation missed = test(MANIFEST.replace("/items", "/items?all=1"), "--update");

    assertThat(missed.exit()).isOne();
    assertThat(missed.out()).contains("the parameter all was absent and is now \"1\"");
    assertThat(test(MANIFEST).exit()).isZero();
  }

  @Test
  void aRequestWithNoRecordingDoesNotPassForTheRecordedFailure() throws IOException {
    try (MockApi api = new MockApi()) {
      api.on("/items", call -> Reply.status(401, "no"));
      Files.writeString(folder.resolve("c.json"), "{\"url\": \"" + api.url() + "\"}");
      Invocation.in(
          folder,
          "read",
          "--manifest=" + path("manifest.yaml"),
          "--config=" + path("c.json"),
          "--record=" + path("tests/first"));
    }

    assertThat(test(MANIFEST.replace("/items", "/other"), "--update").out())
        .startsWith("failed")
        .contains("has no recording");
    assertThat(test(MANIFEST).out()).startsWith("passed").contains("returned 401");
  }

  @Test
  void aTestThatLostItsIndexIsBrokenAndNotLeftOut() throws IOException {
    Files.createDirectories(folder.resolve("tests/second"));
    Files.copy(
        folder.resolve("tests/first/expected.jsonl"),
        folder.resolve("tests/second/expected.jsonl"));

    assertThat(test(MANIFEST).out()).contains("broken  tests/second", "1 of 2 tests pass");
  }

  @Test
  void aLargeReadCanBeTested() throws IOException {
    String record = "{'id':1,'text':'" + "x".repeat(1 << 20) + "'}";
    try (MockApi api = new MockApi()) {
      api.on("/items", call -> Reply.json("{'data':[" + (record + ",").repeat(16) + record + "]}"));
      Reading.of(folder, MANIFEST, Map.of("url", api.url()), "--record", path("tests/first"));
    }

    assertThat(test(MANIFEST).out()).startsWith("passed  tests/first  17 records");
  }

  @Test
  void junitTellsAFailureFromABrokenTest() throws Exception {
    Files.createDirectories(folder.resolve("tests/empty"));
    Files.writeString(folder.resolve("tests/empty/recording.json"), "{}");
    test(MANIFEST + CHANGE, "--junit", path("out/report.xml"));

    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("out/report.xml").toFile())
            .getDocumentElement();
    assertThat(Stream.of("tests", "failures", "errors").map(suite::getAttribute))
        .containsExactly("2", "1", "1");
    assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
        .contains("+ \"<cm>\"");
    assertThat(suite.getElementsByTagName("error").item(0).getTextContent())
        .contains("\"version\" 1");
  }

  @Test
  void aBrokenManifestIsNamedByItsLine() throws IOException {
    Invocation broken = test(MANIFEST.replace("{extractor", "{extracter"), "--update");

    assertThat(broken.exit()).isOne();
    assertThat(broken.out()).contains("error: manifest.yaml:6:", "did you mean extractor?");
  }

  @Test
  void findingNoTestIsNoSuccess() {
    assertThat(Invocation.in(folder, "test", path("tests/first/responses")))
        .isEqualTo(
            new Invocation(
                2,
                "",
                "error: tests/first/responses: there is no recorded test here; make one with read --record DIR\n"));
  }

  static List<Path> examples() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("../manifests"))) {
      return folders.filter(Files::isDirectory).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void everyExampleShipsAPassingTestThatNamesItsSourceAndHasNoDoubt(Path example) {
    Invocation replayed = Invocation.in(folder, "test", "--strict", example.toString());

    assertThat(replayed.exit()).as(replayed.out() + replayed.err()).isZero();
    assertThat(replayed.out())
        .containsPattern("Recorded from a (mock|real \\w+ \\d)")
        .doesNotContain(" 0 records");
  }
}
