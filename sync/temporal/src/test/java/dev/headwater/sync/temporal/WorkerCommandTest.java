package dev.headwater.sync.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.cli.Shell;
import dev.headwater.time.Ticker;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.handler.ssl.ClientAuth;
import io.grpc.stub.StreamObserver;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.api.workflowservice.v1.DescribeNamespaceResponse;
import io.temporal.api.workflowservice.v1.GetSystemInfoRequest;
import io.temporal.api.workflowservice.v1.GetSystemInfoResponse;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerCommandTest {
  @TempDir Path folder;

  @Test
  void aMistakeGetsOneLine() throws IOException {
    Path text = Files.writeString(folder.resolve("text"), "two words");
    String at = "--temporal=127.0.0.1:1";
    assertThat(errorOf(Map.of())).startsWith("--temporal takes HOST:PORT");
    assertThat(errorOf(Map.of(), "--temporal=http://a:1")).startsWith("--temporal takes HOST:PORT");
    assertThat(errorOf(Map.of(), at, "--max-runs=0")).isEqualTo("--max-runs takes a number from 1");
    assertThat(errorOf(Map.of(), at, "--drain=soon")).startsWith("--drain takes a time");
    assertThat(errorOf(Map.of(), at, "--temporal-workspace=a/b")).contains("takes up to 64");
    assertThat(errorOf(Map.of(), at, "--temporal-cert=" + text)).endsWith("give both");
    assertThat(errorOf(Map.of(), at, "--temporal-ca=" + text))
        .isEqualTo(text + " holds no certificate in PEM form");
    assertThat(errorOf(Map.of(), at, "--temporal-api-key-file=" + text))
        .isEqualTo(text + " must hold Temporal's API key and nothing else");
    assertThat(errorOf(Map.of("HEADWATER_TOKEN_STORE", "postgresql://etl@db.invalid/a"), at))
        .startsWith("HEADWATER_TOKEN_STORE needs a key in HEADWATER_TOKEN_KEY");
    assertThat(errorOf(Map.of("HEADWATER_REPORT_KEY", "short"), at))
        .startsWith("a key in HEADWATER_REPORT_KEY needs at least 32 characters");
  }

  /** Temporal's development server has no TLS, so this one answers only the first calls. */
  @Test
  @Tag("full")
  void theCertificateAndTheApiKeyReachAServerThatIsTrusted() throws Exception {
    String make =
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test"
            + " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem";
    assertThat(new ProcessBuilder(make.split(" ")).directory(folder.toFile()).start().waitFor())
        .isZero();
    Path certificate = folder.resolve("cert.pem");
    Path key = folder.resolve("key.pem");
    Path apiKey = Files.writeString(folder.resolve("api-key"), "\uFEFFfirst\r\n");
    List<String> heard = new CopyOnWriteArrayList<>();
    Server server = serveTls(certificate, key, heard);
    try {
      String address = "127.0.0.1:" + server.getPort();
      Map<String, String> options =
          Map.of(
              "address", address,
              "ca", certificate.toString(),
              "cert", certificate.toString(),
              "key", key.toString(),
              "api-key-file", apiKey.toString());
      try (Cluster cluster = new Cluster(options, Map.of(), "test", Duration.ofSeconds(5))) {
        Files.writeString(apiKey, "second");
        cluster.check();
      }
      assertThat(heard).containsExactly("Bearer first", "Bearer second");

      String at = "--temporal=" + address;
      assertThat(errorOf(Map.of("TEMPORAL_API_KEY", "third"), at))
          .startsWith("cannot reach Temporal at " + address)
          .contains("certification path");
      assertThat(errorOf(Map.of(), at, "--temporal-ca=" + certificate)).startsWith("cannot reach");
      assertThat(heard).hasSize(2);
    } finally {
      server.shutdownNow();
    }
  }

  private static Server serveTls(Path certificate, Path key, List<String> heard)
      throws IOException {
    return NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
        .sslContext(
            GrpcSslContexts.forServer(certificate.toFile(), key.toFile())
                .trustManager(certificate.toFile())
                .clientAuth(ClientAuth.REQUIRE)
                .build())
        .addService(
            new WorkflowServiceGrpc.WorkflowServiceImplBase() {
              @Override
              public void getSystemInfo(
                  GetSystemInfoRequest request, StreamObserver<GetSystemInfoResponse> response) {
                response.onNext(GetSystemInfoResponse.getDefaultInstance());
                response.onCompleted();
              }

              @Override
              public void describeNamespace(
                  DescribeNamespaceRequest request,
                  StreamObserver<DescribeNamespaceResponse> response) {
                response.onNext(DescribeNamespaceResponse.getDefaultInstance());
                response.onCompleted();
              }
            })
        .intercept(
            new ServerInterceptor() {
              @Override
              public <Q, R> ServerCall.Listener<Q> interceptCall(
                  ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
                if (call.getMethodDescriptor().getFullMethodName().endsWith("Namespace")) {
                  heard.add(
                      headers.get(
                          Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER)));
                }
                return next.startCall(call, headers);
              }
            })
        .build()
        .start();
  }

  private String errorOf(Map<String, String> environment, String... flags) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Shell shell =
        new Shell(environment, output, new PrintStream(output, true, UTF_8), false, Ticker.SYSTEM);
    String[] arguments =
        Stream.concat(Stream.of("worker", folder.toString()), Stream.of(flags))
            .toArray(String[]::new);
    assertThat(WorkerCommand.run(arguments, shell)).isOne();
    assertThat(output.toString(UTF_8)).startsWith("error: ").hasLineCount(1);
    return output.toString(UTF_8).substring("error: ".length()).strip();
  }
}
