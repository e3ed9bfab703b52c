package dev.headwater.auth;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.ClientIdentity;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.requests.Certificate;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.Lazy;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

@Component(
    value = "Proves who is asking with a certificate in the TLS handshake (mutual TLS).",
    extension = true)
record ClientCertificate(
    @Field("The certificate as PEM, followed by any intermediate ones.") Template certificate,
    @Field("Its private key as PEM.") Template privateKey,
    @Field(value = "Decrypts the private key.", orElse = "") Template passphrase,
    @Field(
            value = "The private authority that signed the server's certificate, as PEM.",
            orElse = "")
        Template caCertificate)
    implements Certificate {
  // Forms turn line breaks into spaces or a written \n, so only the Base64 is taken.
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*)-----END CERTIFICATE-----");

  @Override
  public Supplier<ClientIdentity> open(Context context) {
    return new Lazy<>(() -> read(context));
  }

  private ClientIdentity read(Context context) {
    Scope scope = context.scope();
    String own = certificate.text(scope);
    String authorities = caCertificate.text(scope);
    PrivateKey key = PemKeys.privateKey(privateKey, passphrase, context);
    List<X509Certificate> chain = parse("certificate", own, certificate.location());
    if (!belongsTo(key, chain.get(0))) {
      throw Failure.config(
          privateKey.location(),
          "the private key does not belong to the first certificate in \"certificate\"");
    }
    return new ClientIdentity(
        key,
        chain,
        authorities.isBlank()
            ? List.of()
            : parse("ca_certificate", authorities, caCertificate.location()));
  }

  private static List<X509Certificate> parse(String field, String pem, Location location) {
    List<X509Certificate> certificates = new ArrayList<>();
    Matcher block = BLOCK.matcher(pem.replace("\\r", "").replace("\\n", "\n"));
    try {
      while (block.find()) {
        InputStream encoded =
            new ByteArrayInputStream(Base64.getMimeDecoder().decode(block.group(1)));
        certificates.add(
            (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(encoded));
      }
    } catch (CertificateException | IllegalArgumentException damaged) {
      throw Failure.config(location, "\"" + field + "\" is damaged; copy it again");
    }
    if (certificates.isEmpty()) {
      throw Failure.config(
          location,
          "\""
              + field
              + "\" is not a certificate in PEM form; it must include its BEGIN and END CERTIFICATE lines");
    }
    return certificates;
  }

  /** A server would only break off the handshake, without saying why. */
  private static boolean belongsTo(PrivateKey key, X509Certificate certificate) {
    String algorithm =
        switch (key.getAlgorithm()) {
          case "RSA" -> "SHA256withRSA";
          case "EC" -> "SHA256withECDSA";
          default -> key.getAlgorithm();
        };
    try {
      Signature signature = Signature.getInstance(algorithm);
      signature.initSign(key);
      signature.update(certificate.getEncoded());
      byte[] signed = signature.sign();
      signature.initVerify(certificate.getPublicKey());
      signature.update(certificate.getEncoded());
      return signature.verify(signed);
    } catch (GeneralSecurityException ofAnotherKind) {
      return false;
    }
  }
}
