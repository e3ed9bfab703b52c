package dev.headwater.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.run.Context;
import dev.headwater.template.Template;
import java.io.IOException;
import java.io.StringReader;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.bc.BcPEMDecryptorProvider;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;

/** Reads private keys from PEM: PKCS#8, PKCS#1 and SEC1, each encrypted or not. */
final class PemKeys {
  static final String SECP256K1 = "secp256k1";

  // Forms turn a key's line breaks into spaces or a written \n, so the lines are found anew.
  private static final Pattern BLOCK =
      Pattern.compile(
          "(-----BEGIN (?:RSA |EC |ENCRYPTED |)PRIVATE KEY-----)\\s*"
              + "(?:(Proc-Type: *4,ENCRYPTED)\\s*(DEK-Info: *\\S+)\\s)?([^-]*)(-----END [A-Z ]*-----)");
  private static final Map<String, String> KINDS =
      Map.of(
          "1.2.840.113549.1.1.1", "RSA",
          "1.2.840.10045.3.1.7", "P-256",
          "1.3.132.0.34", "P-384",
          "1.3.132.0.35", "P-521",
          "1.3.132.0.10", SECP256K1,
          "1.3.101.112", "EdDSA",
          "1.3.101.113", "EdDSA");

  private PemKeys() {}

  /** Errors never quote the key. */
  static PrivateKeyInfo read(String field, String pem, String passphrase, Location location) {
    Matcher block = BLOCK.matcher(pem.replace("\\r", "").replace("\\n", "\n"));
    if (!block.find()) {
      throw Failure.config(
          location,
          "\""
              + field
              + "\" is not a private key in PEM form; it must include its BEGIN and END PRIVATE KEY lines");
    }
    String lines =
        IntStream.rangeClosed(1, block.groupCount())
            .mapToObj(block::group)
            .filter(Objects::nonNull)
            .collect(joining("\n"));
    boolean encrypted = block.group(1).contains("ENCRYPTED") || block.group(2) != null;
    if (encrypted && passphrase.isEmpty()) {
      throw Failure.config(location, "the private key is encrypted; set \"passphrase\"");
    }
    try (PEMParser parser = new PEMParser(new StringReader(lines))) {
      return decrypt(parser.readObject(), passphrase);
    } catch (NoSuchAlgorithmException unknown) {
      throw Failure.config(
          location,
          "the private key's encryption is not supported ("
              + unknown.getMessage()
              + "); convert it with openssl pkcs8 -topk8 -v2 aes-256-cbc");
    } catch (GeneralSecurityException | IOException | RuntimeException unreadable) {
      // The ASN.1 parser throws all kinds of unchecked exceptions at bytes that are not a key.
      throw Failure.config(
          location,
          encrypted
              ? "the passphrase does not decrypt the private key"
              : "the private key is damaged; copy it again");
    }
  }

  /** The key in a field named private_key, for the JDK to sign with. */
  static PrivateKey privateKey(Template pem, Template passphrase, Context context) {
    PrivateKeyInfo key =
        read(
            "private_key",
            Authenticators.secret(pem, context.scope(), context.run()),
            Authenticators.secret(passphrase, context.scope(), context.run()),
            pem.location());
    try {
      return forJdk(key);
    } catch (GeneralSecurityException | IOException unusable) {
      throw Failure.config(
          pem.location(), "the private key must be RSA, EdDSA, P-256, P-384 or P-521");
    }
  }

  /** The algorithm's name, or the curve's. */
  static String kindOf(PrivateKeyInfo key) {
    AlgorithmIdentifier algorithm = key.getPrivateKeyAlgorithm();
    boolean curve = algorithm.getAlgorithm().equals(X9ObjectIdentifiers.id_ecPublicKey);
    return KINDS.getOrDefault(
        String.valueOf(curve ? algorithm.getParameters() : algorithm.getAlgorithm()), "of another");
  }

  static PrivateKey forJdk(PrivateKeyInfo key) throws GeneralSecurityException, IOException {
    String kind = kindOf(key);
    return KeyFactory.getInstance(kind.startsWith("P-") ? "EC" : kind)
        .generatePrivate(new PKCS8EncodedKeySpec(key.getEncoded()));
  }

  private static PrivateKeyInfo decrypt(Object parsed, String passphrase)
      throws GeneralSecurityException, IOException {
    if (parsed instanceof PKCS8EncryptedPrivateKeyInfo key) {
      return PrivateKeyInfo.getInstance(
          Pkcs8Decryption.decrypt(key.toASN1Structure(), passphrase.toCharArray()));
    } else if (parsed instanceof PEMEncryptedKeyPair pair) {
      // OpenSSL takes the passphrase's UTF-8, and Bouncy Castle takes each character for a byte.
      char[] bytes = new String(passphrase.getBytes(UTF_8), ISO_8859_1).toCharArray();
      return pair.decryptKeyPair(new BcPEMDecryptorProvider(bytes)).getPrivateKeyInfo();
    }
    return parsed instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : (PrivateKeyInfo) parsed;
  }
}
