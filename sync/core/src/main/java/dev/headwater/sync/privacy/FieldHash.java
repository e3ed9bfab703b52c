package dev.headwater.sync.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** HMAC-SHA256 of a value's text, in hexadecimal. Tables hold these, so it must never change. */
public final class FieldHash {
  private static final String ALGORITHM = "HmacSHA256";
  private static final int MAX_PLAIN_SCALE = 1000;

  private final Mac mac;

  public FieldHash(String key) {
    try {
      mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(key.getBytes(UTF_8), ALGORITHM));
    } catch (GeneralSecurityException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** 7, 7.0 and "7" have one hash, so that they join as they would unhashed. */
  public String of(Object value) {
    byte[] text = (value instanceof String given ? given : canonical(value)).getBytes(UTF_8);
    synchronized (mac) {
      return HexFormat.of().formatHex(mac.doFinal(text));
    }
  }

  /** Tells this key from another, and can be stored. */
  public String fingerprint() {
    return of("headwater key fingerprint").substring(0, 16);
  }

  /** JSON with sorted names and plain numbers, which a value keeps through any database. */
  private static String canonical(@Nullable Object value) {
    Map<String, @Nullable Object> object = Values.asObject(value);
    if (object != null) {
      return new TreeMap<>(object)
          .entrySet().stream()
              .map(entry -> Json.print(entry.getKey()) + ":" + canonical(entry.getValue()))
              .collect(joining(",", "{", "}"));
    } else if (value instanceof List<?> list) {
      return list.stream().map(FieldHash::canonical).collect(joining(",", "[", "]"));
    }
    BigDecimal number = value instanceof Number ? Values.exactNumber(value) : null;
    if (number == null) {
      return Json.print(value);
    }
    number = number.stripTrailingZeros();
    return Math.abs(number.scale()) > MAX_PLAIN_SCALE ? number.toString() : number.toPlainString();
  }
}
