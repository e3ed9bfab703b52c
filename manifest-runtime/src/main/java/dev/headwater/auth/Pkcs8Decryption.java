package dev.headwater.auth;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.pkcs.EncryptedPrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.EncryptionScheme;
import org.bouncycastle.asn1.pkcs.KeyDerivationFunc;
import org.bouncycastle.asn1.pkcs.PBES2Parameters;
import org.bouncycastle.asn1.pkcs.PBKDF2Params;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;

/**
 * Decrypts an {@code ENCRYPTED PRIVATE KEY} with the JDK's ciphers. Bouncy Castle does so only with
 * its whole provider, which would add 7 MB to the jar.
 */
final class Pkcs8Decryption {
  private record Scheme(String algorithm, int keyBits) {}

  private static final Map<String, Scheme> SCHEMES =
      Map.of(
          "2.16.840.1.101.3.4.1.2", new Scheme("AES", 128),
          "2.16.840.1.101.3.4.1.22", new Scheme("AES", 192),
          "2.16.840.1.101.3.4.1.42", new Scheme("AES", 256),
          "1.2.840.113549.3.7", new Scheme("DESede", 192));
  private static final Map<String, String> DERIVATIONS =
      Map.of(
          "1.2.840.113549.2.7", "PBKDF2WithHmacSHA1",
          "1.2.840.113549.2.8", "PBKDF2WithHmacSHA224",
          "1.2.840.113549.2.9", "PBKDF2WithHmacSHA256",
          "1.2.840.113549.2.10", "PBKDF2WithHmacSHA384",
          "1.2.840.113549.2.11", "PBKDF2WithHmacSHA512");

  private Pkcs8Decryption() {}

  // The key's file chose the cipher.
  @SuppressWarnings("InsecureCryptoUsage")
  static byte[] decrypt(EncryptedPrivateKeyInfo info, char[] passphrase)
      throws GeneralSecurityException, IOException {
    // The JDK reads the older schemes by itself, but not all of PBES2.
    if (!info.getEncryptionAlgorithm().getAlgorithm().equals(PKCSObjectIdentifiers.id_PBES2)) {
      var older = new javax.crypto.EncryptedPrivateKeyInfo(info.getEncoded());
      SecretKeyFactory factory = SecretKeyFactory.getInstance(older.getAlgName());
      return older.getKeySpec(factory.generateSecret(new PBEKeySpec(passphrase))).getEncoded();
    }
    PBES2Parameters parameters =
        PBES2Parameters.getInstance(info.getEncryptionAlgorithm().getParameters());
    EncryptionScheme encryption = parameters.getEncryptionScheme();
    Scheme scheme = SCHEMES.get(encryption.getAlgorithm().getId());
    if (scheme == null) {
      throw new NoSuchAlgorithmException(encryption.getAlgorithm().getId());
    }
    byte[] key = deriveKey(parameters.getKeyDerivationFunc(), passphrase, scheme.keyBits());
    Cipher cipher = Cipher.getInstance(scheme.algorithm() + "/CBC/PKCS5Padding");
    cipher.init(
        Cipher.DECRYPT_MODE,
        new SecretKeySpec(key, scheme.algorithm()),
        new IvParameterSpec(ASN1OctetString.getInstance(encryption.getParameters()).getOctets()));
    return cipher.doFinal(info.getEncryptedData());
  }

  private static byte[] deriveKey(KeyDerivationFunc function, char[] passphrase, int bits)
      throws GeneralSecurityException {
    if (!function.getAlgorithm().equals(PKCSObjectIdentifiers.id_PBKDF2)) {
      throw new NoSuchAlgorithmException("it does not use PBKDF2");
    }
    PBKDF2Params parameters = PBKDF2Params.getInstance(function.getParameters());
    String hash = parameters.getPrf().getAlgorithm().getId();
    int rounds = parameters.getIterationCount().intValueExact();
    return SecretKeyFactory.getInstance(DERIVATIONS.getOrDefault(hash, hash))
        .generateSecret(new PBEKeySpec(passphrase, parameters.getSalt(), rounds, bits))
        .getEncoded();
  }
}
