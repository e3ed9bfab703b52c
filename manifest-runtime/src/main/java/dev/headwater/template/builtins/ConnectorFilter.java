package dev.headwater.template.builtins;

import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.Bytes;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Texts;
import dev.headwater.template.python.Undefined;
import dev.headwater.value.Python;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The filters that manifests add to Jinja. */
enum ConnectorFilter implements Builtin {
  STRING(""),
  HASH("hash_type? salt?"),
  HMAC("key hash_type? encoding? key_encoding?"),
  BASE64ENCODE(""),
  BASE64DECODE(""),
  BASE64BINASCII_DECODE(""),
  REGEX_SEARCH("regex"),
  REGEX_REPLACE("regex replacement");

  private static final List<String> HASHES =
      List.of(
          "md5",
          "sha1",
          "sha224",
          "sha256",
          "sha384",
          "sha512",
          "sha3_224",
          "sha3_256",
          "sha3_384",
          "sha3_512");

  private final String parameters;

  ConnectorFilter(String parameters) {
    this.parameters = parameters;
  }

  @Override
  public String parameters() {
    return parameters;
  }

  @Override
  public @Nullable Object apply(
      @Nullable Object subject, Arguments arguments, Evaluation evaluation) {
    return switch (this) {
      // The quotes make the rendered text read back as a string.
      case STRING ->
          subject instanceof String ? subject : "\"\"\"" + JsonText.plain(subject) + "\"\"\"";
      case HASH -> {
        String salt = arguments.flag(1) ? Texts.str(arguments.get(1)) : "";
        yield evaluation.madeFrom(
            salt, hash(requireHash(arguments.text(0, "md5")), Texts.str(subject) + salt));
      }
      case HMAC -> {
        String key = Texts.str(arguments.get(0));
        byte[] signature =
            Hmacs.sign(
                requireHash(arguments.text(1, "sha256")),
                Hmacs.decodeKey(key, arguments.text(3, "utf-8")),
                Texts.str(subject));
        yield evaluation.madeFrom(key, Hmacs.encode(signature, arguments.text(2, "hex")));
      }
      case BASE64ENCODE ->
          Base64.getEncoder().encodeToString(Bytes.encode(text(subject), "utf-8").toArray());
      case BASE64DECODE -> base64Decode(text(subject));
      // It encodes, whatever its name says, and manifests depend on that.
      case BASE64BINASCII_DECODE ->
          Base64.getEncoder().encodeToString(Bytes.encode(text(subject), "ascii").toArray());
      case REGEX_SEARCH ->
          Regex.of(arguments.text(0)).firstGroup(Texts.require(subject), evaluation);
      case REGEX_REPLACE ->
          Regex.of(arguments.text(0))
              .replace(Texts.require(subject), arguments.text(1), evaluation);
    };
  }

  /** Not a type error, which a condition would forgive: Python fails on a missing method here. */
  private static String text(@Nullable Object subject) {
    if (Undefined.refuse(subject) instanceof String text) {
      return text;
    }
    throw PythonError.of("base64 needs str, but got " + Python.typeName(subject));
  }

  private static String requireHash(String name) {
    if (!HASHES.contains(name)) {
      throw PythonError.of(
          "unknown hash \"" + name + "\"; use one of " + String.join(", ", HASHES));
    }
    return name;
  }

  private static String hash(String name, String text) {
    String algorithm = name.contains("_") ? name.replace('_', '-') : name.replace("sha", "sha-");
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance(algorithm).digest(text.getBytes(StandardCharsets.UTF_8)));
    } catch (GeneralSecurityException missing) {
      throw PythonError.of("this Java runtime lacks the hash " + name);
    }
  }

  /** Skips characters outside the alphabet, as Python does, and does not insist on padding. */
  private static String base64Decode(String text) {
    try {
      return Bytes.of(Base64.getDecoder().decode(text.replaceAll("[^A-Za-z0-9+/]", "")))
          .decode("utf-8");
    } catch (IllegalArgumentException malformed) {
      throw PythonError.of("the text is not base64");
    }
  }
}
