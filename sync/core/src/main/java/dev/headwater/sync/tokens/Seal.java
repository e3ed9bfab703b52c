package dev.headwater.sync.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Encrypts texts with AES-256-GCM. A sealed text is its version, its nonce and its cipher text. */
public final class Seal {
  /** The cure for a missing or weak key. */
  public static final String MAKE_A_KEY = "make one with \"openssl rand -base64 32\"";

  private static final String VERSION = "v1";
  private static final int SHORTEST_KEY = 32;
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final List<String> keys;

  private Seal(List<String> keys) {
    this.keys = keys;
  }

  /**
   * Null if the variable is not set. It holds one key, or several with commas between them: the
   * first seals, and any opens.
   */
  public static @Nullable Seal of(String variable, Map<String, String> environment) {
    String value = environment.getOrDefault(variable, "");
    if (value.isBlank()) {
      return null;
    }
    List<String> keys = Stream.of(value.split(",", -1)).map(String::strip).toList();
    if (keys.stream().anyMatch(key -> key.length() < SHORTEST_KEY)) {
      throw Failure.config(
          null,
          "a key in %s needs at least %d characters; %s"
              .formatted(variable, SHORTEST_KEY, MAKE_A_KEY));
    }
    return new Seal(keys);
  }

  /** The result opens only for the same owner, so it cannot be passed off as another's. */
  public String close(String text, String owner) {
    byte[] nonce = new byte[NONCE_BYTES];
    RANDOM.nextBytes(nonce);
    try {
      byte[] sealed =
          cipher(Cipher.ENCRYPT_MODE, keys.get(0), nonce, owner).doFinal(text.getBytes(UTF_8));
      Base64.Encoder base64 = Base64.getEncoder();
      return String.join(".", VERSION, base64.encodeToString(nonce), base64.encodeToString(sealed));
    } catch (GeneralSecurityException everyJavaHasIt) {
      throw new IllegalStateException(everyJavaHasIt);
    }
  }

  /** Whether a later release sealed the text. */
  public static boolean isNewer(String sealed) {
    return sealed.matches("(?s)v\\d+\\..*") && !sealed.startsWith(VERSION + ".");
  }

  /** Empty if no key fits, or if the text was changed. */
  public Optional<String> open(String sealed, String owner) {
    String[] parts = sealed.split("\\.", -1);
    if (parts.length != 3 || !parts[0].equals(VERSION)) {
      return Optional.empty();
    }
    Base64.Decoder base64 = Base64.getDecoder();
    for (String key : keys) {
      try {
        Cipher cipher = cipher(Cipher.DECRYPT_MODE, key, base64.decode(parts[1]), owner);
        return Optional.of(new String(cipher.doFinal(base64.decode(parts[2])), UTF_8));
      } catch (AEADBadTagException otherKey) {
        // The next one may fit.
      } catch (GeneralSecurityException | RuntimeException damaged) {
        break;
      }
    }
    return Optional.empty();
  }

  private static Cipher cipher(int mode, String key, byte[] nonce, String owner)
      throws GeneralSecurityException {
    byte[] digest = MessageDigest.getInstance("SHA-256").digest(key.getBytes(UTF_8));
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, new SecretKeySpec(digest, "AES"), new GCMParameterSpec(TAG_BITS, nonce));
    cipher.updateAAD((VERSION + " " + owner).getBytes(UTF_8));
    return cipher;
  }
}
