package dev.headwater.sync.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.secret.SecretNames;
import dev.headwater.value.Values;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sums up the settings of a config that may decide which data it reaches. Secrets are left out, and
 * so are dates, durations, switches and sizes.
 */
public final class ConfigChecksums {
  private static final Pattern NAMES_PLACE =
      Pattern.compile(
          """
          (?x) (.*[^a-z])?
          ( id | account | tenant | org | organi[sz]ation | company | customer | team | shop | store
          | (sub)?domain | host(name)? | ur[il] | endpoint | instance | server | site | region
          | environment | workspace | project | repo(sitory|sitories)? | database | db | dataset
          | bucket | path )
          s? (_(name|number|slug)s?)?""");
  private static final Pattern AMOUNT_OR_TIME =
      Pattern.compile(
          """
          (?x) | true | false | null | -?[0-9.]+ \\s? [a-z]{0,7} | P[0-9T][0-9.YMWDTHS]+
          | [0-9]{1,4} [-/.:] [0-9]{1,2} ([-/.:][0-9]{1,4})? ([T\\s].*|Z)?""");
  private static final Pattern LOGIN_OR_QUERY = Pattern.compile("(?<=://)[^/]*@|\\?.*=.*");

  private final Map<String, Set<String>> values = new TreeMap<>();
  private final UnaryOperator<String> mask;

  private ConfigChecksums(UnaryOperator<String> mask) {
    this.mask = mask;
  }

  /**
   * The checksum of each setting, by its dotted name.
   *
   * @param mask hides the secrets that the connector's spec marks
   */
  static Map<String, String> of(Map<String, @Nullable Object> config, UnaryOperator<String> mask) {
    ConfigChecksums found = new ConfigChecksums(mask);
    config.forEach(found::collect);
    Map<String, String> checksums = new TreeMap<>();
    found.values.forEach((name, texts) -> checksums.put(name, checksum(texts.toString())));
    return checksums;
  }

  /** Whether a setting's name says that it picks an account, a server or the like. */
  public static boolean namesPlace(String name) {
    return NAMES_PLACE.matcher(words(name)).matches();
  }

  /** Sixteen bits show a change, yet cannot confirm a guess at a secret that nothing marks. */
  static String checksum(String text) {
    return HexFormat.of()
        .toHexDigits((short) UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).hashCode());
  }

  private void collect(String name, @Nullable Object value) {
    Values.objectOrEmpty(value).forEach((key, item) -> collect(name + "." + key, item));
    Values.listOrEmpty(value).forEach(item -> collect(name, item));
    if (value instanceof String || value instanceof Number) {
      String text = LOGIN_OR_QUERY.matcher(value.toString()).replaceAll("");
      if (counts(name, text) && mask.apply(value.toString()).equals(value.toString())) {
        values.computeIfAbsent(name, unused -> new TreeSet<>()).add(text);
      }
    }
  }

  /** An account's id counts also where it stands among the credentials. */
  private static boolean counts(String name, String text) {
    return namesPlace(name)
        ? !SecretNames.hasAnyHint(words(name.substring(name.lastIndexOf('.') + 1)))
        : !SecretNames.hasAnyHint(words(name)) && !AMOUNT_OR_TIME.matcher(text).matches();
  }

  private static String words(String name) {
    return name.replaceAll("(?<=[a-z])(?=[A-Z])|-", "_").toLowerCase(Locale.ROOT);
  }
}
