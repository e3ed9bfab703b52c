package dev.headwater.sync.capture.mysql;

import com.github.shyiko.mysql.binlog.network.SSLSocketFactory;
import dev.headwater.sync.capture.mysql.MysqlLogin.TlsMode;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.mariadb.jdbc.client.tls.MariaDbX509TrustingManager;

/** Gives the binlog's connection the TLS that the driver gives the other sessions. */
record BinlogTls(MysqlLogin login) implements SSLSocketFactory {
  @Override
  public SSLSocket createSocket(Socket plain) throws SocketException {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust(), null);
      SSLSocket socket =
          (SSLSocket)
              context.getSocketFactory().createSocket(plain, login.host(), login.port(), true);
      if (login.tls() == TlsMode.VERIFY_IDENTITY) {
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
      }
      return socket;
    } catch (GeneralSecurityException | IOException failed) {
      throw (SocketException) new SocketException(failed.getMessage()).initCause(failed);
    }
  }

  private TrustManager[] trust() throws GeneralSecurityException, IOException {
    if (!login.tls().verifies()) {
      return new TrustManager[] {new MariaDbX509TrustingManager()};
    }
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    String file = login.authorities();
    factory.init(file == null ? null : read(Path.of(file)));
    return factory.getTrustManagers();
  }

  private static KeyStore read(Path file) throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    try (InputStream input = Files.newInputStream(file)) {
      for (Certificate one : CertificateFactory.getInstance("X.509").generateCertificates(input)) {
        store.setCertificateEntry(String.valueOf(store.size()), one);
      }
    }
    return store;
  }
}
