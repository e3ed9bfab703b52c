package dev.headwater.tools.draft.openapi;

import dev.headwater.tools.draft.ManifestDraft;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Makes a description's names and texts comparable and short. */
final class Words {
  private static final int MAX_TEXT_LENGTH = 200;

  private Words() {}

  static String snakeCase(String name) {
    return ManifestDraft.identifier(name, "");
  }

  static String singular(String noun) {
    return noun.replaceFirst("ies$", "y").replaceFirst("(?<=ss|sh|ch|x|tus)es$|(?<![su])s$", "");
  }

  /** The name, or the first one with a number after it that is not taken. */
  static String unused(String name, Predicate<String> isTaken) {
    String free = name;
    for (int number = 2; isTaken.test(free); number++) {
      free = name + "_" + number;
    }
    return free;
  }

  static String firstLine(@Nullable String text) {
    return StringUtils.abbreviate(
        Objects.toString(text, "").strip().lines().findFirst().orElse(""), MAX_TEXT_LENGTH);
  }
}
