package dev.headwater.template.builtins;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.template.python.PythonError;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The steps of the filter {@code hmac}. Errors never quote the key. */
final class Hmacs {
  private Hmacs() {}

  static byte[] decodeKey(String key, String encoding) {
    try {
      return switch (encoding) {
        case "utf-8" -> key.getBytes(UTF_8);
        case "hex" -> HexFormat.of().parseHex(key.strip());
        case "base64" ->
            Base64.getDecoder().decode(key.strip().replace('-', '+').replace('_', '/'));
        default ->
            throw PythonError.of(
                "unknown key_encoding \"" + encoding + "\"; use utf-8, hex or base64");
      };
    } catch (IllegalArgumentException malformed) {
      throw PythonError.of("the key of hmac is not " + encoding);
    }
  }

  /** The hash has Python's name, such as sha3_256. */
  static byte[] sign(String hash, byte[] key, String text) {
    try {
      Mac mac = Mac.getInstance("Hmac" + hash.replace('_', '-'));
      // Java refuses an empty key. Keys are padded with zeros, so one zero is the same key.
      mac.init(new SecretKeySpec(key.length == 0 ? new byte[1] : key, mac.getAlgorithm()));
      return mac.doFinal(text.getBytes(UTF_8));
    } catch (GeneralSecurityException missing) {
      throw PythonError.of("this Java runtime lacks an HMAC with " + hash);
    }
  }

  static String encode(byte[] signature, String encoding) {
    return switch (encoding) {
      case "hex" -> HexFormat.of().formatHex(signature);
      case "base64" -> Base64.getEncoder().encodeToString(signature);
      case "base64url" -> Base64.getUrlEncoder().withoutPadding().encodeToString(signature);
      default ->
          throw PythonError.of(
              "unknown encoding \"" + encoding + "\"; use hex, base64 or base64url");
    };
  }
}
