package dev.headwater.decoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.http.Body;
import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecodersTest {
  @AutoClose final Workbench bench = new Workbench();

  private Result read(String decoder, String path, Reply reply) {
    bench.api.on("/items", reply);
    return bench
        .retriever(
            "decoder: " + decoder + "\nrecord_selector: {extractor: {field_path: [" + path + "]}}")
        .read();
  }

  private Result read(String type, String path, String body) {
    return read("{type: " + type + "}", path, Reply.status(200, body));
  }

  private void assertUnreadable(Result result, String reason) {
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.errors().get(0)).startsWith("system_error").contains(reason);
    assertThat(bench.api.calls()).hasSize(1);
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(content);
    }
    return packed.toByteArray();
  }

  private static byte[] zip(String... files) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(packed)) {
      for (int i = 0; i < files.length; i++) {
        out.putNextEntry(new ZipEntry("part" + i));
        out.write(files[i].getBytes(UTF_8));
      }
    }
    return packed.toByteArray();
  }

  private static byte[] repeat(byte[] part, int times) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    IntStream.range(0, times).forEach(unused -> all.writeBytes(part));
    return all.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "JsonlDecoder",
        "CsvDecoder",
        "XmlDecoder",
        "JsonItemsDecoder, items_path: a",
        "GzipDecoder, decoder: {type: CsvDecoder}",
        "ZipfileDecoder, decoder: {type: CsvDecoder}"
      })
  void anEmptyBodyHasNoRecords(String type) {
    assertThat(read(type, "", "").succeeded().records()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "JsonlDecoder",
        "CsvDecoder",
        "XmlDecoder",
        "JsonItemsDecoder, items_path: a",
        "GzipDecoder, decoder: {type: JsonDecoder}",
        "ZipfileDecoder, decoder: {type: CsvDecoder}"
      })
  void anHtmlPageFailsWithoutARetry(String type) {
    assertUnreadable(read(type, "a", "<html><body>Back soon</body></html>"), "Back soon");
  }

  @Test
  void jsonLinesSkipBlankLinesAndAMark() {
    assertThat(read("JsonlDecoder", "", "\uFEFF{\"id\":1}\r\n\n[{\"id\":2.50}]").succeeded().ids())
        .containsExactly("1", "2.50");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"id\":\n{\"id\":3}\n", "{\"id\":2}{\"id\":3}", "{\"id\":\n2}"})
  void aBadJsonLineIsNamed(String rest) {
    assertUnreadable(
        read("JsonlDecoder", "", "{\"id\":1}\n" + rest), "line 2 is not one whole JSON value");
  }

  @Test
  void jsonItemsFollowKeysAndLists() {
    String body =
        "{\"rows\":[{\"id\":0}],\"a.b\":[{\"rows\":[{\"id\":1}]},{\"rows\":[{\"id\":2}]}]}";
    assertThat(read("JsonItemsDecoder, items_path: a.b.item.rows", "", body).succeeded().ids())
        .containsExactly("1", "2");
  }

  @Test
  void csvKeepsTextAndFillsShortRows() {
    String body = "\uFEFFid;note\r\n01;\"a;\n\"\"b\"\"\"\r\n\r\n2\n3;-\n4;\"5\" nail\n";
    assertThat(
            read("CsvDecoder, delimiter: ';', set_values_to_none: ['-']", "", body)
                .succeeded()
                .all("record/data/note"))
        .containsExactly("a;\n\"b\"", null, null, "5 nail");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,\"open\n2,b\n", "1,\"open\n2,\"b\"\n3,c\n"})
  void anOpenQuoteFails(String rows) {
    assertUnreadable(
        read("CsvDecoder", "", "id,note\n" + rows),
        "row 2 of the CSV has a quote that is not closed");
  }

  @Test
  void anOpenQuoteDoesNotFillMemory() {
    assertUnreadable(
        read("CsvDecoder", "", "id\n\"" + "1\n".repeat(9 << 20)), "is a quote left open?");
  }

  @Test
  void surplusCellsFail() {
    assertUnreadable(
        read("CsvDecoder", "", "id\n1\n2,3\n"),
        "row 3 of the CSV has 2 cells, but the header has 1");
  }

  @Test
  void anotherDelimiterThanTheManifestsWarns() {
    assertThat(read("CsvDecoder", "", "id;name\n1;Lee").succeeded().warnings())
        .singleElement()
        .asString()
        .contains("only one column", "set \"delimiter\"");
  }

  @Test
  void repeatedHeadersWarnEvenInsideGzip() throws IOException {
    Result result =
        read(
            "{type: GzipDecoder, decoder: {type: CsvDecoder}}",
            "",
            new Reply(200, gzip("id,id\n1,2\n".getBytes(UTF_8))));

    assertThat(result.succeeded().ids()).containsExactly("2");
    assertThat(result.warnings())
        .singleElement()
        .asString()
        .contains("several columns named \"id\"");
  }

  @Test
  void theManifestsEncodingAppliesUnlessTheTextIsUtf8() {
    String latin = "{type: CsvDecoder, encoding: latin_1}";
    assertThat(read(latin, "", new Reply(200, "id\né".getBytes(ISO_8859_1))).ids())
        .containsExactly("é");
    assertThat(read(latin, "", new Reply(200, "id\né".getBytes(UTF_8))).ids()).containsExactly("é");
    assertThat(
            read(
                    "{type: CsvDecoder, encoding: utf-16, delimiter: '\\t'}",
                    "",
                    new Reply(200, "n\tid\n1\t2".getBytes(UTF_16LE)))
                .ids())
        .containsExactly("2");
    assertThat(read("CsvDecoder, encoding: klingon", "", "").errors().get(0))
        .contains("unknown encoding \"klingon\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'s:list', row", "'s:list', row, '*'"})
  void xmlBecomesObjects(String path) {
    String body =
        "<s:list xmlns:s='u'><row s:n='1'> a &amp; <![CDATA[<b>]]><t>x</t><e/><t>y</t></row><z/><row><t>z</t></row></s:list>";
    assertThat(read("XmlDecoder", path, body).succeeded().records())
        .containsExactly("{'@s:n':'1','t':['x','y'],'e':null,'#text':'a & <b>'}", "{'t':'z'}");
  }

  @Test
  void xmlMayDeclareItsOwnEncoding() {
    byte[] body =
        "<?xml version='1.0' encoding='ISO-8859-1'?><r><id>é</id></r>".getBytes(ISO_8859_1);
    assertThat(read("{type: XmlDecoder}", "r", new Reply(200, body)).succeeded().ids())
        .containsExactly("é");
  }

  @Test
  void xmlThatIsMalformedAfterItsRecordsFails() {
    assertUnreadable(
        read("XmlDecoder", "a, b", "<a><b><id>1</id></b>\n<c></a>"),
        "the XML is malformed at line 2");
  }

  @Test
  void xmlLoadsNothingAndExpandsNoEntity() {
    Path file = bench.write("private.txt", "hidden".getBytes(UTF_8));
    Result result =
        read(
            "XmlDecoder",
            "r",
            "<!DOCTYPE r SYSTEM '%s/dtd' [<!ENTITY a 'x'><!ENTITY e SYSTEM '%s'>]><r><id>&e;&a;</id></r>"
                .formatted(bench.api.url(), file.toUri()));

    assertUnreadable(result, "entities are not expanded");
    assertThat(result.out()).doesNotContain("hidden");
  }

  @Test
  void aViewOfXmlReadsLongListsOnDemand() throws IOException {
    String rows =
        IntStream.range(0, 1500).mapToObj(n -> "<r>" + n + "</r>").collect(Collectors.joining());
    Object view = new XmlDecoder().view(Body.of("<a><b/><c>" + rows + "</c><next>n</next></a>"));

    assertThat(FieldPath.parse("a/next").first(view)).isEqualTo("n");
    assertThat(Values.asList(FieldPath.parse("a/c/r").first(view))).hasSize(1500).endsWith("1499");
  }

  @Test
  void everyMemberOfAGzipBodyIsRead() throws IOException {
    Reply reply =
        new Reply(200, repeat(gzip("{\"id\":1}\n".getBytes(UTF_8)), 3000))
            .header("Content-Encoding", "gzip");
    assertThat(read("{type: JsonlDecoder}", "", reply).succeeded().ids()).hasSize(3000);
  }

  @Test
  void aCutGzipFileFails() throws IOException {
    byte[] packed = gzip("id\n1\n2\n".getBytes(UTF_8));
    assertUnreadable(
        read(
            "{type: GzipDecoder, decoder: {type: CsvDecoder}}",
            "",
            new Reply(200, Arrays.copyOf(packed, packed.length - 9))),
        "the gzip data is damaged or cut off");
  }

  @ParameterizedTest
  @ValueSource(strings = {"identity", "gzip"})
  void aDecompressionBombIsRefusedWithoutARetry(String contentEncoding) throws IOException {
    Reply bomb =
        new Reply(200, repeat(gzip(new byte[1 << 20]), 2000))
            .header("Content-Encoding", contentEncoding);
    assertUnreadable(
        read("{type: GzipDecoder, decoder: {type: JsonDecoder}}", "", bomb), "decompression bomb");
  }

  @Test
  void eachFileOfAZipHasItsOwnHeader() throws IOException {
    assertThat(
            read(
                    "{type: ZipfileDecoder, decoder: {type: CsvDecoder}}",
                    "",
                    new Reply(200, zip("id\n1", "", "n,id\nx,2")))
                .succeeded()
                .ids())
        .containsExactly("1", "2");
  }

  @Test
  void aBadFileInAZipIsNamed() throws IOException {
    assertUnreadable(
        read(
            "{type: ZipfileDecoder, decoder: {type: JsonDecoder}}",
            "",
            new Reply(200, zip("[]", "[{"))),
        "in part1, the JSON is cut off");
  }

  @Test
  void aZipCutAfterAFileFails() throws IOException {
    byte[] whole = zip("id\n1", "id\n2");
    byte[] cut = Arrays.copyOf(whole, new String(whole, ISO_8859_1).lastIndexOf("PK\3\4"));
    assertUnreadable(
        read("{type: ZipfileDecoder, decoder: {type: CsvDecoder}}", "", new Reply(200, cut)),
        "not a whole zip archive");
  }
}
