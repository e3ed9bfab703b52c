package dev.headwater.decoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Body;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds charsets by the names that Python knows them by. */
final class CharsetNames {
  static final String FIELD = "The text's encoding, where it is not valid UTF-8.";

  private CharsetNames() {}

  /** The body under a manifest's encoding. The default leaves the choice to the response. */
  static Body apply(String name, Body body, Location location) {
    Charset charset = require(name, location);
    return charset.equals(UTF_8) ? body : body.declaring(charset);
  }

  static Charset require(String name, Location location) {
    Charset charset = find(name);
    if (charset == null) {
      throw Failure.config(
          location, "unknown encoding \"" + name + "\"; use one such as utf-8, latin-1 or cp1252");
    }
    return charset;
  }

  static @Nullable Charset find(String name) {
    String dashed = name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    String joined = dashed.replace("-", "");
    return switch (joined) {
      case "", "utf8", "utf8sig" -> UTF_8;
      // Without a byte order mark, Python reads little-endian and Java big-endian.
      case "utf16", "utf16le" -> StandardCharsets.UTF_16LE;
      case "utf16be" -> StandardCharsets.UTF_16BE;
      case "utf32", "utf32le" -> lookUp("UTF-32LE");
      case "utf32be" -> lookUp("UTF-32BE");
      case "cp932", "cp936", "cp949", "cp950" -> lookUp("ms" + joined.substring(2));
      default -> lookUp(name, dashed, joined);
    };
  }

  private static @Nullable Charset lookUp(String... spellings) {
    for (String spelling : spellings) {
      if (spelling.matches("[A-Za-z0-9][\\w.:+-]*") && Charset.isSupported(spelling)) {
        return Charset.forName(spelling);
      }
    }
    return null;
  }
}
