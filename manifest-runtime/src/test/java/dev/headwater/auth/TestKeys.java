package dev.headwater.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Provider;
import java.security.spec.ECGenParameterSpec;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PKCS8Generator;
import org.bouncycastle.openssl.jcajce.JcaMiscPEMGenerator;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8EncryptorBuilder;
import org.bouncycastle.openssl.jcajce.JcePEMEncryptorBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.util.io.pem.PemObjectGenerator;
import org.bouncycastle.util.io.pem.PemWriter;

/** Fresh keys in each of the forms that OpenSSL writes, and a check of what they sign. */
final class TestKeys {
  static final String PASSPHRASE = "open sesame";
  private static final Provider PROVIDER = new BouncyCastleProvider();
  private static final Map<String, KeyPair> PAIRS = new ConcurrentHashMap<>();

  private TestKeys() {}

  /** The kind is RSA, Ed25519, Ed448 or a curve. */
  static KeyPair pair(String kind) {
    return PAIRS.computeIfAbsent(
        kind,
        unused -> {
          try {
            KeyPairGenerator generator =
                kind.startsWith("secp")
                    ? KeyPairGenerator.getInstance("EC", PROVIDER)
                    : KeyPairGenerator.getInstance(kind);
            if (kind.startsWith("secp")) {
              generator.initialize(new ECGenParameterSpec(kind));
            }
            return generator.generateKeyPair();
          } catch (GeneralSecurityException missing) {
            throw new AssertionError(missing);
          }
        });
  }

  static String pem(String kind, String form) throws IOException, OperatorCreationException {
    return pem(kind, form, PASSPHRASE);
  }

  static String pem(String kind, String form, String passphrase)
      throws IOException, OperatorCreationException {
    PemObjectGenerator generator =
        switch (form) {
          case "pkcs8" -> new JcaPKCS8Generator(pair(kind).getPrivate(), null);
          case "pkcs8-aes" -> encrypted(kind, passphrase, PKCS8Generator.AES_256_CBC);
          case "pkcs8-des" -> encrypted(kind, passphrase, PKCS8Generator.DES3_CBC);
          case "pkcs8-pkcs12" -> encrypted(kind, passphrase, PKCS8Generator.PBE_SHA1_3DES);
          case "traditional" -> new JcaMiscPEMGenerator(pair(kind).getPrivate());
          default ->
              new JcaMiscPEMGenerator(
                  pair(kind).getPrivate(),
                  new JcePEMEncryptorBuilder(form)
                      .setProvider(PROVIDER)
                      .build(passphrase.toCharArray()));
        };
    StringWriter text = new StringWriter();
    try (PemWriter writer = new PemWriter(text)) {
      writer.writeObject(generator);
    }
    return text.toString();
  }

  static boolean verifies(String token, String kind, String signatureName)
      throws GeneralSecurityException {
    int dot = token.lastIndexOf('.');
    java.security.Signature signature =
        java.security.Signature.getInstance(signatureName, PROVIDER);
    signature.initVerify(pair(kind).getPublic());
    signature.update(token.substring(0, dot).getBytes(UTF_8));
    return signature.verify(Base64.getUrlDecoder().decode(token.substring(dot + 1)));
  }

  private static PemObjectGenerator encrypted(
      String kind, String passphrase, ASN1ObjectIdentifier cipher)
      throws IOException, OperatorCreationException {
    return new JcaPKCS8Generator(
        pair(kind).getPrivate(),
        new JceOpenSSLPKCS8EncryptorBuilder(cipher)
            .setProvider(PROVIDER)
            // OpenSSL takes the UTF-8, and this takes each character for a byte.
            .setPassword(new String(passphrase.getBytes(UTF_8), ISO_8859_1).toCharArray())
            .build());
  }
}
