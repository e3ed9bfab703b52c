package dev.headwater.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.util.Base64;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.keys.HmacKey;
import org.jose4j.lang.JoseException;

/** Signs tokens with one key. The cryptography libraries load with this class, and no sooner. */
interface JwtSigner {
  /** Takes both parts as JSON, and gives the token in its compact form. */
  String sign(String header, String claims);

  static JwtSigner of(JwtAuthenticator spec, String secret, String passphrase) {
    Location location = spec.secretKey().location();
    if (secret.isBlank()) {
      throw Failure.config(location, "\"secret_key\" is empty");
    }
    if (spec.algorithm().name().startsWith("HS")) {
      if (secret.contains("-----BEGIN ")) {
        throw Failure.config(
            location,
            spec.algorithm()
                + " takes a shared secret, not a PEM key; use an RS, PS or ES algorithm");
      }
      byte[] bytes = secret.getBytes(UTF_8);
      return signingWith(
          new HmacKey(spec.base64EncodeSecretKey() ? Base64.getEncoder().encode(bytes) : bytes),
          spec);
    }
    PrivateKeyInfo key = PemKeys.read("secret_key", secret, passphrase, location);
    String needed =
        switch (spec.algorithm()) {
          case ES256 -> "P-256";
          case ES256K -> PemKeys.SECP256K1;
          case ES384 -> "P-384";
          case ES512 -> "P-521";
          case EdDSA -> "EdDSA";
          default -> "RSA";
        };
    if (!PemKeys.kindOf(key).equals(needed)) {
      throw Failure.config(
          location,
          "%s needs a key of the kind %s, but this one is %s"
              .formatted(spec.algorithm(), needed, PemKeys.kindOf(key)));
    }
    try {
      return needed.equals(PemKeys.SECP256K1)
          ? new Secp256k1Signer(key)
          : signingWith(PemKeys.forJdk(key), spec);
    } catch (GeneralSecurityException | IOException damaged) {
      throw Failure.config(location, "the private key is damaged; copy it again");
    }
  }

  private static JwtSigner signingWith(Key key, JwtAuthenticator spec) {
    return (header, claims) -> {
      try {
        JsonWebSignature signature = new JsonWebSignature();
        signature.getHeaders().setFullHeaderAsJsonString(header);
        signature.setPayload(claims);
        signature.setKey(key);
        // The API chose the key, and many issue shorter ones than the standard asks for.
        signature.setDoKeyValidation(false);
        return signature.getCompactSerialization();
      } catch (JoseException refused) {
        throw Failure.config(spec.location(), "cannot sign with this key: " + refused.getMessage());
      }
    };
  }
}
