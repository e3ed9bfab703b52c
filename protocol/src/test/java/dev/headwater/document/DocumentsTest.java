package dev.headwater.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.value.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [yes, Off, y, ~, 'no']                | [true,false,'y',null,'no']
          [010, 0x1F, 0b11, 1_000, 1:30, 089]   | [8,31,3,1000,90,'089']
          [1.50, .5, 1.0e+3, 1e3, 2024-01-01]   | [1.50,0.5,1000.0,'1e3','2024-01-01']
          [98765432109876543210, !!str 7]       | [98765432109876543210,'7']
          [&a {x: 1, y: 2}, {y: 3, <<: *a}]     | [{'x':1,'y':2},{'y':3,'x':1}]
          """)
  void yamlIsVersionOnePointOne(String yaml, String json) {
    assertThat(
            Json.print(Documents.parse("key: " + yaml, "f.yaml").get("key").value())
                .replace('"', '\''))
        .isEqualTo(json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          f.yaml | a:¶→b: 1                  | 2:1: not valid YAML: this is a tab; indent with spaces
          f.yaml | a: 1¶b: {{ config.x }}    | 2:4: a value that starts with {{ or {% must be in quotes, or YAML reads it as an object
          f.yaml | a: {{ config.x }}/items   | 1:4: a value that starts with {{ or {% must be in quotes, or YAML reads it as an object
          f.yaml | a: {{ config['x'] }}      | 1:13: not valid YAML: a value that starts with {{ or {% must be in quotes, or YAML reads it as an object
          f.yaml | a: [“data”]               | 1:5: curly quotes do not quote text; use straight ones (" or ')
          f.yaml | a:\u00a01¶b: 2            | 1:3: this is a non-breaking space; replace it with an ordinary one
          f.yaml | a: "open¶b: 1             | 1:4: not valid YAML: this quote is never closed
          f.yaml | a: %Y-%m                  | 1:4: not valid YAML: a value that starts with this character must be in quotes
          f.yaml | a: 1¶---¶b: 2             | 2:1: a second YAML document starts here; a file may hold only one
          f.yaml | a: *missing               | 1:4: no anchor of this name is defined above; text that starts with * needs quotes
          f.json | {"a": 1,¶}                | 2:1: not valid JSON: there is a trailing comma before this bracket; remove it
          f.json | {"a": “hunter2”}          | 1:7: not valid JSON: this is a curly quote; use straight double quotes (")
          f.json | // mine¶{"a": 1}          | 1:1: not valid JSON: JSON has no comments; remove this one
          f.json | {'a': 1}                  | 1:2: not valid JSON: this is a single quote; use double quotes (")
          f.json | {"a": 1¶ "b": 2}          | 2:2: not valid JSON: a comma or a closing bracket is missing before this
          f.json | {"a": "hunter2"           | 1:16: not valid JSON: the text ends too early; a closing quote or bracket is missing
          f.json | {"a": hunter2}            | 1:7: not valid JSON: expected text in double quotes, a number, true, false, null, a list or an object
          """)
  void syntaxErrorNamesItsCauseAndQuotesNothing(String file, String text, String message) {
    assertThatThrownBy(() -> Documents.parse(text.replace('¶', '\n').replace('→', '\t'), file))
        .hasMessage(file + ":" + message);
  }

  @Test
  void codeFenceIsNamed() {
    assertThatThrownBy(() -> Documents.parse("```yaml\na: 1\n```", "f.yaml"))
        .hasMessage("f.yaml:1:1: not valid YAML: this is a Markdown code fence; remove the line");
  }

  @Test
  void proseMayHaveCurlyQuotes() {
    assertThat(
            Documents.parse("description: “Open” means unpaid", "f.yaml")
                .get("description")
                .value())
        .isEqualTo("“Open” means unpaid");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\nkey: 1\nkey: 2", "{\n\"key\": 1,\n\"key\": 2}"})
  void duplicateKeyWarnsAndTheLastWins(String text) {
    List<String> warnings = new ArrayList<>();

    Node document = Documents.parse(text, "f", warning -> warnings.add(warning.getMessage()));

    assertThat(document.value()).isEqualTo(Map.of("key", 2L));
    assertThat(warnings)
        .containsExactly("f:3:1: duplicate key \"key\"; this value replaces the one on line 2");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,true", "UTF-8,false", "UTF-16LE,true", "UTF-16BE,true", "UTF-32LE,true"})
  void filesFromWindowsReadLikeCleanOnes(String charset, boolean mark) throws IOException {
    String text = (mark ? "\uFEFF" : "") + "name: café\r\nquery: |\r\n  one\r\n  two\r\n";
    Path file =
        Files.write(folder.resolve("my file.yaml"), text.getBytes(Charset.forName(charset)));

    assertThat(Documents.read(file, "manifest").value())
        .isEqualTo(Map.of("name", "café", "query", "one\ntwo\n"));
  }

  @Test
  void anotherEncodingIsRefusedAtItsFirstForeignCharacter() throws IOException {
    Path file =
        Files.write(
            folder.resolve("c.yaml"), "a: 1\nb: café".getBytes(StandardCharsets.ISO_8859_1));

    assertThatThrownBy(() -> Documents.read(file, "config"))
        .hasMessage(file + ":2:7: this character is not valid UTF-8; save the file as UTF-8");
  }

  @Test
  void utf16WithoutAByteOrderMarkIsRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("c.json"), "{}", StandardCharsets.UTF_16LE);

    assertThatThrownBy(() -> Documents.read(file, "config"))
        .hasMessage(file + ":1:2: this character is not valid UTF-8; save the file as UTF-8");
  }

  @Test
  void aFileThatIsStreamedNamesThePlaceOfItsBadBytesToo() throws IOException {
    String text = "{}\n".repeat(10_000) + "café";
    Path file = Files.writeString(folder.resolve("state"), text, StandardCharsets.ISO_8859_1);

    try (BufferedReader lines = TextFiles.open(file)) {
      assertThatThrownBy(() -> lines.lines().count())
          .hasMessage(file + ":10001:4: this character is not valid UTF-8; save the file as UTF-8");
    }
  }

  @Test
  void sizeNestingAndAliasesAreBounded() throws IOException {
    Path large = Files.write(folder.resolve("m.yaml"), new byte[(16 << 20) + 1]);
    String aliases =
        IntStream.range(1, 10)
            .mapToObj(
                level ->
                    "l"
                        + level
                        + ": &l"
                        + level
                        + " ["
                        + ("*l" + (level - 1) + ", ").repeat(10)
                        + "]\n")
            .collect(Collectors.joining("", "l0: &l0 x\n", ""));

    assertThatThrownBy(() -> Documents.read(large, "manifest"))
        .hasMessageEndingWith("the manifest file is larger than 16 MB");
    assertThatThrownBy(() -> Documents.parse("a: " + "[".repeat(5000), "f"))
        .hasMessage("f:1:204: values are nested more than 200 levels deep");
    assertThatThrownBy(() -> Documents.parse(aliases, "f"))
        .hasMessageStartingWith("f:8:5: this holds more than 2000000 values");
  }

  @Test
  void aSlashAndATabMayBeEscaped() {
    assertThat(Documents.parse("zone: \"Europe\\/Paris\\\t\\\\/\"", "c.yaml").value())
        .isEqualTo(Map.of("zone", "Europe/Paris\t\\/"));
  }
}
