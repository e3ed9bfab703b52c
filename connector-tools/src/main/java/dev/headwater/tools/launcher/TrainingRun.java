package dev.headwater.tools.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * Lists the classes that a jar loads in a typical read, over TLS on loopback, for the start-up
 * archive. The launcher runs this source file before its module is built, so it uses only the JDK.
 */
public final class TrainingRun {
  private static final String PASSWORD = "training";
  private static final String TRUSTED = "trusted.pem";
  private static final String MANIFEST =
      """
      spec:
        connection_specification:
          type: object
          required: [url]
          properties: {url: {type: string}, token: {type: string, airbyte_secret: true}}
      streams:
        - name: items
          primary_key: id
          retriever:
            requester:
              url: "{{ config['url'] }}/items"
              authenticator: {type: BearerAuthenticator, api_token: "{{ config['token'] }}"}
            record_selector: {extractor: {field_path: [data]}}
            paginator:
              type: DefaultPaginator
              pagination_strategy:
                type: CursorPagination
                cursor_value: "{{ response.get('next') }}"
                stop_condition: "{{ not response.next }}"
              page_token_option: {type: RequestOption, inject_into: request_parameter, field_name: after}
          incremental_sync:
            type: DatetimeBasedCursor
            cursor_field: at
            datetime_format: "%Y-%m-%dT%H:%M:%SZ"
            start_datetime: "2020-01-01T00:00:00Z"
            lookback_window: PT1H
          transformations:
            - {type: AddFields, fields: [{path: [day], value: "{{ now_utc().strftime('%Y') }}"}]}
      """;

  private TrainingRun() {}

  /** Takes the jar, the file to write the list to, and the JVM's flags. */
  public static void main(String[] arguments) throws Exception {
    List<String> java = new ArrayList<>(List.of(tool("java")));
    java.addAll(List.of(arguments).subList(2, arguments.length));
    listClasses(java, Path.of(arguments[0]), Path.of(arguments[1]));
  }

  /** Writes the list. {@code java} is the program, with its flags. */
  public static void listClasses(List<String> java, Path jar, Path classList)
      throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("headwater-training");
    try {
      train(java, jar, classList, folder);
    } catch (GeneralSecurityException unavailable) {
      throw new IOException(unavailable);
    } finally {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(folder);
    }
  }

  private static void train(List<String> java, Path jar, Path classList, Path folder)
      throws IOException, GeneralSecurityException, InterruptedException {
    KeyStore keys = generateKeys(folder);
    String certificate =
        Base64.getMimeEncoder().encodeToString(keys.getCertificate("server").getEncoded());
    Files.writeString(
        folder.resolve(TRUSTED),
        "-----BEGIN CERTIFICATE-----\n" + certificate + "\n-----END CERTIFICATE-----\n");
    Path manifest = Files.writeString(folder.resolve("manifest.yaml"), MANIFEST);
    HttpsServer server = serve(keys);
    try {
      Path config =
          Files.writeString(
              folder.resolve("config.json"),
              "{\"url\": \"https://127.0.0.1:%s\", \"token\": \"training\"}"
                  .formatted(server.getAddress().getPort()));
      run(
          folder,
          java,
          "-XX:DumpLoadedClassList=" + classList,
          "-jar",
          jar.toString(),
          "read",
          "--manifest=" + manifest,
          "--config=" + config);
    } finally {
      server.stop(0);
    }
  }

  private static KeyStore generateKeys(Path folder)
      throws IOException, GeneralSecurityException, InterruptedException {
    Path file = folder.resolve("keys.p12");
    run(
        folder,
        List.of(tool("keytool")),
        "-genkeypair",
        "-alias",
        "server",
        "-keyalg",
        "EC",
        "-dname",
        "CN=training",
        "-ext",
        "san=ip:127.0.0.1",
        "-storepass",
        PASSWORD,
        "-keystore",
        file.toString());
    return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
  }

  private static HttpsServer serve(KeyStore keys) throws IOException, GeneralSecurityException {
    KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
    managers.init(keys, PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    HttpsServer server = HttpsServer.create(new InetSocketAddress(loopback, 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext("/", TrainingRun::answer);
    server.start();
    return server;
  }

  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String next = exchange.getRequestURI().getQuery() == null ? "\"more\"" : "null";
      byte[] body =
          "{\"data\": [{\"id\": 1, \"price\": 1.50, \"at\": \"2021-01-01T00:00:00Z\"}], \"next\": %s}"
              .formatted(next)
              .getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /**
   * The caller's variables stay out: a proxy, a locale or a JVM flag would change the list. The
   * locale is the one that the launcher sets.
   */
  private static void run(Path folder, List<String> program, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(program);
    command.addAll(List.of(arguments));
    Path log = folder.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().clear();
    builder.environment().put("LC_ALL", "C.UTF-8");
    builder.environment().put("SSL_CERT_FILE", folder.resolve(TRUSTED).toString());
    Process process = builder.start();
    try {
      if (!process.waitFor(3, TimeUnit.MINUTES) || process.exitValue() != 0) {
        throw new IOException(program.get(0) + " failed: " + Files.readString(log));
      }
    } finally {
      process.destroyForcibly();
    }
  }
}
