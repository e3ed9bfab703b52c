package dev.headwater.decoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchivesTest {
  private static final String ZIPPED_CSV = "{type: ZipfileDecoder, decoder: {type: CsvDecoder}}";
  private static final String GZIPPED_CSV = "{type: GzipDecoder, decoder: {type: CsvDecoder}}";
  private static final byte[] CSV = "id\n1\n".getBytes(UTF_8);
  private static final byte[] BINARY = {0, 5, 22, 7, 0, 2, 0, 0, '\n', -1};

  @AutoClose final Workbench bench = new Workbench();

  private Result read(String decoder, byte[] body, String... options) {
    bench.api.on("/items", new Reply(200, body));
    return bench
        .retriever("decoder: " + decoder + "\nrecord_selector: {extractor: {field_path: []}}")
        .read(options);
  }

  private static byte[] storedZip(Map<String, byte[]> files) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (ZipOutputStream archive = new ZipOutputStream(packed)) {
      archive.setMethod(ZipOutputStream.STORED);
      for (Map.Entry<String, byte[]> file : new TreeMap<>(files).entrySet()) {
        CRC32 checksum = new CRC32();
        checksum.update(file.getValue());
        ZipEntry entry = new ZipEntry(file.getKey());
        entry.setSize(file.getValue().length);
        entry.setCrc(checksum.getValue());
        archive.putNextEntry(entry);
        archive.write(file.getValue());
      }
    }
    return packed.toByteArray();
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream target = new GZIPOutputStream(packed)) {
      target.write(content);
    }
    return packed.toByteArray();
  }

  private static void assertFails(Result result, String reason) {
    assertThat(result.errors()).singleElement().asString().contains(reason);
  }

  @Test
  void foldersAndWhatFileManagersLeaveAreSkipped() throws IOException {
    byte[] archive =
        storedZip(
            Map.of(
                "export/", new byte[0],
                "export/.DS_Store", BINARY,
                "export/._a.csv", BINARY,
                "export/Thumbs.db", BINARY,
                "export/a.csv", CSV,
                "export/2026/.é.csv", "id\n2".getBytes(UTF_8),
                "__MACOSX/export/._a.csv", BINARY));

    assertThat(read(ZIPPED_CSV, archive).succeeded().ids()).containsExactly("2", "1");
  }

  /** Made by Python's zipfile: stored and written to a pipe, as Zip64, and with bzip2. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "UEsDBBQACAAAAAAAIQAAAAAAAAAAAAAAAAAFAAAAYS5jc3ZpZAoxClBLBwgP6VvNBQAAAAUAAABQSwECFAMUAAgAAAAAACEAD+lbzQUAAAAFAAAABQAAAAAAAAAAAAAAgAEAAAAAYS5jc3ZQSwUGAAAAAAEAAQAzAAAAOAAAAAAA",
        "UEsDBC0ACAAIAAAAIQAAAAAA//////////8FABQAYS5jc3YBABAAAAAAAAAAAAAAAAAAAAAAAMtM4TLkAgBQSwcID+lbzQcAAAAAAAAABQAAAAAAAABQSwECLQMtAAgACAAAACEAD+lbzQcAAAAFAAAABQAAAAAAAAAAAAAAgAEAAAAAYS5jc3ZQSwUGAAAAAAEAAQAzAAAAVgAAAAAA",
        "UEsDBC4ACAAMAAAAIQAAAAAAAAAAAAAAAAAFAAAAYS5jc3ZCWmg5MUFZJlNZMr47sQAAAkkAABAgAAQgIAAwzTQZkK44u5IpwoSBlfHdiFBLBwgP6VvNLAAAAAUAAABQSwECLgMuAAgADAAAACEAD+lbzSwAAAAFAAAABQAAAAAAAAAAAAAAgAEAAAAAYS5jc3ZQSwUGAAAAAAEAAQAzAAAAXwAAAAAA"
      })
  void otherToolsArchivesAreReadAndRecorded(String base64) {
    String folder = bench.folder.resolve("recording").toString();

    Result real = read(ZIPPED_CSV, Base64.getDecoder().decode(base64), "--record", folder);

    assertThat(real.succeeded().ids()).containsExactly("1");
    assertThat(bench.read("--replay", folder).succeeded().ids()).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "\u0094.csv"})
  void filesWhoseNamesReadAlikeAreAllRecorded(String second) throws IOException {
    String archive =
        new String(storedZip(Map.of("1.csv", CSV, "2.csv", "id\n2".getBytes(UTF_8))), ISO_8859_1)
            .replace("1.csv", second.equals("a.csv") ? second : "\u0084.csv")
            .replace("2.csv", second);
    String folder = bench.folder.resolve("recording").toString();

    read(ZIPPED_CSV, archive.getBytes(ISO_8859_1), "--record", folder).succeeded();

    assertThat(bench.read("--replay", folder).succeeded().ids()).containsExactly("1", "2");
  }

  @Test
  void gzipInsideAnArchiveIsUnpacked() throws IOException {
    assertThat(read(ZIPPED_CSV, storedZip(Map.of("a.csv.gz", gzip(CSV)))).ids())
        .containsExactly("1");
    assertThat(read(GZIPPED_CSV, gzip(gzip(CSV))).ids()).containsExactly("1");
  }

  @Test
  void anArchiveCutAnywhereFails() throws IOException {
    byte[] inner = storedZip(Map.of("a.csv", CSV));
    byte[] whole = storedZip(Map.of("a.zip", inner, "b.csv", CSV));

    for (int length : List.of(3, 40, 35 + inner.length, whole.length - 30, whole.length - 1)) {
      assertFails(read(ZIPPED_CSV, Arrays.copyOf(whole, length)), "not a whole zip archive");
    }
  }

  @Test
  void aChangedByteFails() throws IOException {
    String archive = new String(storedZip(Map.of("a.csv", CSV)), ISO_8859_1);

    assertFails(
        read(ZIPPED_CSV, archive.replace("id\n1", "id\n7").getBytes(ISO_8859_1)),
        "in a.csv, the file is damaged");
  }

  @Test
  void aTarIsNotTakenForCsv() throws IOException {
    byte[] tar = ("a.csv" + "\0".repeat(507) + "id\n1\n" + "\0".repeat(507)).getBytes(UTF_8);

    assertFails(read(GZIPPED_CSV, gzip(tar)), "it is binary, such as a tar archive");
  }
}
