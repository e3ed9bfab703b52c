package dev.headwater.http;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Java's own certificate authorities, plus the bundles that the environment or a client's identity
 * names.
 */
record TlsTrust(SSLContext context, X509TrustManager manager) {
  private static final List<String> VARIABLES = List.of("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE");

  static TlsTrust load(Map<String, String> environment, @Nullable ClientIdentity identity) {
    try {
      X509TrustManager manager = managerOf(null);
      Set<Certificate> extra =
          new LinkedHashSet<>(identity == null ? List.of() : identity.authorities());
      for (String variable : VARIABLES) {
        String file = environment.getOrDefault(variable, "");
        if (!file.isBlank()) {
          extra.addAll(readBundle(variable, file));
        }
      }
      if (!extra.isEmpty()) {
        extra.addAll(List.of(manager.getAcceptedIssuers()));
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (Certificate certificate : extra) {
          store.setCertificateEntry("authority-" + store.size(), certificate);
        }
        manager = managerOf(store);
      }
      SSLContext context = SSLContext.getInstance("TLS");
      KeyManager[] keys =
          identity == null ? null : new KeyManager[] {new ClientKeyManager(identity)};
      context.init(keys, new TrustManager[] {manager}, null);
      return new TlsTrust(context, manager);
    } catch (GeneralSecurityException | IOException unavailable) {
      throw Failure.system(null, "cannot set up TLS: " + unavailable);
    }
  }

  private static X509TrustManager managerOf(@Nullable KeyStore store)
      throws GeneralSecurityException {
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return (X509TrustManager) factory.getTrustManagers()[0];
  }

  private static Collection<? extends Certificate> readBundle(String variable, String file) {
    try (InputStream bundle = new BufferedInputStream(Files.newInputStream(Path.of(file)))) {
      return CertificateFactory.getInstance("X.509").generateCertificates(bundle);
    } catch (IOException | GeneralSecurityException unreadable) {
      throw Failure.config(
          Location.of(file), variable + " must name a readable file of PEM certificates");
    }
  }
}
