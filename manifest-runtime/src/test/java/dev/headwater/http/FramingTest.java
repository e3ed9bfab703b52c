package dev.headwater.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okio.Buffer;
import okio.BufferedSource;
import okio.Okio;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a body ends, and how it is unpacked. A GET with a body takes another HTTP client. */
@Timeout(60)
class FramingTest {
  @AutoClose final Network network = new Network(NetworkSettings.of(Map.of()));

  @AutoClose("shutdownNow")
  final ExecutorService background = Executors.newCachedThreadPool();

  /** Gets the answer of a server that sends these bytes and hangs up. */
  private Response get(String requestBody, String head, byte[] bytes) throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Future<?> unused =
          background.submit(
              () -> {
                try (Socket client = server.accept()) {
                  BufferedSource request = Okio.buffer(Okio.source(client));
                  while (!request.readUtf8LineStrict().isEmpty()) {}
                  request.skip(requestBody.length());
                  client
                      .getOutputStream()
                      .write(join(bytes("HTTP/1.1 " + head + "\r\n\r\n"), bytes));
                }
                return null;
              });
      HttpUrl url = HttpUrl.get("http://127.0.0.1:" + server.getLocalPort());
      return network.send(new Request("GET", url, Headers.of(), requestBody));
    }
  }

  private static byte[] unpack(String encoding, byte[] wire) throws IOException {
    try (Body body =
        Body.receive(new ByteArrayInputStream(wire), Headers.of("Content-Encoding", encoding), 0)) {
      return body.bytes().open().readAllBytes();
    }
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  private static byte[] join(byte[]... parts) {
    Buffer joined = new Buffer();
    Arrays.stream(parts).forEach(joined::write);
    return joined.readByteArray();
  }

  private static byte[] pack(String how, byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream packer =
        how.equals("gzip")
            ? new GZIPOutputStream(packed)
            : new DeflaterOutputStream(packed, new Deflater(6, how.equals("raw")))) {
      packer.write(content);
    }
    return packed.toByteArray();
  }

  @ParameterizedTest
  @CsvSource({"gzip,gzip,''", "gzip,gzip,body", "deflate,zlib,''", "deflate,raw,body"})
  void responseThatBreaksAfterWholeCompressedDataIsNotWhole(
      String encoding, String how, String requestBody) throws IOException {
    byte[] first = pack(how, bytes("first"));
    String head = "200 OK\r\nContent-Encoding: " + encoding + "\r\n";
    byte[] chunk = join(bytes(Integer.toHexString(first.length) + "\r\n"), first, bytes("\r\n"));

    assertThatThrownBy(() -> get(requestBody, head + "Content-Length: 99", first))
        .isInstanceOf(IOException.class);
    assertThatThrownBy(() -> get(requestBody, head + "Transfer-Encoding: chunked", chunk))
        .isInstanceOf(IOException.class);
    assertThat(get(requestBody, head + "Connection: close", first).body().preview(99))
        .isEqualTo("first");
  }

  @Test
  void gzipCutAnywhereInsideALaterMemberIsNotWhole() throws IOException {
    byte[] member = pack("gzip", bytes("rows"));
    for (int length = 1; length < member.length; length++) {
      byte[] cut = join(member, Arrays.copyOf(member, length));

      assertThatThrownBy(() -> unpack("gzip", cut)).isInstanceOf(IOException.class);
      assertThatThrownBy(() -> new Body(Spool.of(cut), null).gunzipped())
          .hasMessage("the gzip data is damaged or cut off");
    }
  }

  @Test
  void everyGzipMemberIsReadWhateverItsHeaderAndPadding() throws IOException {
    byte[] large = new byte[100_000];
    new Random(1).nextBytes(large);
    byte[] small = pack("gzip", bytes("last"));
    byte[] named =
        join(
            new byte[] {0x1f, (byte) 0x8b, 8, 30, 0, 0, 0, 0, 0, 3, 2, 0, 7, 7},
            bytes("rows.csv\0comment\0.."),
            Arrays.copyOfRange(small, 10, small.length));

    assertThat(
            unpack(
                "x-gzip",
                join(
                    pack("gzip", large), pack("gzip", bytes("")), new byte[9], named, bytes("\n"))))
        .isEqualTo(join(large, bytes("last")));
  }

  @Test
  void gzipWithAWrongChecksumIsRefused() throws IOException {
    byte[] damaged = pack("gzip", bytes("rows"));
    damaged[damaged.length - 8]++;

    assertThatThrownBy(() -> unpack("gzip", damaged)).hasMessageContaining("checksum");
  }

  @ParameterizedTest
  @CsvSource({"deflate,zlib", "deflate,raw", "'Deflate, gzip',raw gzip", "'gzip,gzip',gzip gzip"})
  void encodingsAreUndoneLastFirst(String encoding, String steps) throws IOException {
    byte[] wire = bytes("plain");
    for (String how : steps.split(" ", -1)) {
      wire = pack(how, wire);
    }

    assertThat(unpack(encoding, wire)).isEqualTo(bytes("plain"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "[]", "{\"name\":\"Zoë\"}", "\uFEFF<a/>", "id\r\n1\r\n"})
  void plainBodyReadsThoughItIsLabelledAsCompressed(String text) throws IOException {
    for (byte[] plain : List.of(bytes(text), text.repeat(200).getBytes(ISO_8859_1))) {
      assertThat(unpack("deflate", plain)).isEqualTo(plain);
      assertThat(unpack("gzip", plain)).isEqualTo(plain);
    }
  }

  @Test
  void gzipFileLabelledAsDeflateIsLeftToItsDecoder() throws IOException {
    byte[] file = pack("gzip", bytes("rows"));

    assertThat(unpack("deflate", file)).isEqualTo(file);
  }

  @ParameterizedTest
  @CsvSource({"deflate,raw", "deflate,zlib", "gzip,gzip"})
  void compressedDataCutAnywhereIsNotTakenForPlain(String encoding, String how) throws IOException {
    String rows = new Random(1).ints(200).mapToObj(id -> id + ",x\n").collect(joining());
    for (String text : List.of("abc,d\n1,2\n", "[{\"id\":1}]", "<a>1</a>", rows)) {
      byte[] whole = pack(how, bytes(text));
      for (int length = 1; length < whole.length; length++) {
        byte[] cut = Arrays.copyOf(whole, length);

        assertThatThrownBy(() -> unpack(encoding, cut)).isInstanceOf(IOException.class);
      }
    }
  }

  @Test
  void rawDeflateThatIsDamagedIsNotTakenForPlain() throws IOException {
    byte[] damaged = pack("raw", bytes("id,name\n1,Ada\n"));
    damaged[0] |= 6;

    assertThatThrownBy(() -> unpack("deflate", damaged)).isInstanceOf(IOException.class);
  }

  @Test
  void bodyThatEndsInGoodOrderShortOfItsLengthIsNotWhole() {
    assertThatThrownBy(() -> Body.receive(new ByteArrayInputStream(new byte[5]), Headers.of(), 6))
        .hasMessage("the body is shorter than its Content-Length");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "body"})
  void noContentIsEmptyWhateverLengthItStates(String requestBody) throws IOException {
    Response response = get(requestBody, "204 No Content\r\nContent-Length: 2", bytes("{}"));

    assertThat(response.status()).isEqualTo(204);
    assertThat(response.body().bytes().size()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {204, 304})
  void responseWithoutABodyKeepsItsHeaders(int status) throws IOException {
    Response response = get("", status + " None\r\nContent-Length: 9\r\nX-Next: 2", bytes(""));

    assertThat(response.header("X-Next")).isEqualTo("2");
  }
}
