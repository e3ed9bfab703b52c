package dev.headwater.sync.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** TLS and the API key. */
final class Credentials {
  private Credentials() {}

  static void apply(
      Map<String, String> options,
      Map<String, String> environment,
      WorkflowServiceStubsOptions.Builder service) {
    String file = options.get("api-key-file");
    String given = environment.getOrDefault(Cluster.API_KEY_VARIABLE, "");
    boolean hasKey = file != null || !given.isBlank();
    if (hasKey) {
      // The file is read for each call, so a key can be replaced without a restart.
      Supplier<String> key =
          () ->
              file == null
                  ? checked(given, Cluster.API_KEY_VARIABLE)
                  : checked(TextFiles.read(Path.of(file), "API key"), file);
      var unused = key.get();
      service.addApiKey(key::get);
    }
    if (hasKey || Stream.of("tls", "ca", "cert", "key").anyMatch(options::containsKey)) {
      service.setSslContext(tls(options.get("ca"), options.get("cert"), options.get("key")));
    }
  }

  private static String checked(String text, String place) {
    String key = text.strip();
    if (!key.matches("\\p{Graph}+")) {
      throw Failure.config(null, place + " must hold Temporal's API key and nothing else");
    }
    return key;
  }

  private static SslContext tls(
      @Nullable String authority, @Nullable String certificate, @Nullable String key) {
    if ((certificate == null) != (key == null)) {
      throw Failure.config(null, "--temporal-cert and --temporal-key go together; give both");
    }
    SslContextBuilder tls = GrpcSslContexts.forClient();
    try {
      if (authority != null) {
        tls.trustManager(read(authority, "certificate"));
      }
    } catch (IllegalArgumentException malformed) {
      throw Failure.config(null, authority + " holds no certificate in PEM form");
    }
    try {
      if (certificate != null && key != null) {
        tls.keyManager(read(certificate, "certificate"), read(key, "key"));
      }
      return tls.build();
    } catch (IllegalArgumentException | SSLException malformed) {
      throw Failure.config(
          null,
          "%s and %s must be a PEM certificate and its key in PKCS #8; \"openssl pkcs8 -topk8 -nocrypt\" converts a key"
              .formatted(certificate, key));
    }
  }

  private static InputStream read(String file, String role) {
    return new ByteArrayInputStream(TextFiles.read(Path.of(file), role).getBytes(UTF_8));
  }
}
