package dev.headwater.tools.draft.openapi;

import dev.headwater.tools.draft.ManifestDraft;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** An operation's path, such as /users/{username}/repos. */
record ApiPath(String text) {
  static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]+)}");

  List<String> placeholders() {
    return PLACEHOLDER.matcher(text).results().map(found -> found.group(1)).toList();
  }

  /** What comes before a placeholder. */
  ApiPath before(String placeholder) {
    return new ApiPath(text.substring(0, text.indexOf("{" + placeholder + "}")));
  }

  boolean endsInPlaceholder() {
    return outline().endsWith("{}");
  }

  /** Equal for the paths of one list, however their placeholders are named. */
  String outline() {
    return PLACEHOLDER
        .matcher(text)
        .replaceAll("{}")
        .replaceFirst("(\\.json|\\.\\{})?/?$", "")
        .replaceFirst("/(search|list|all)$", "");
  }

  /** The steps that name something, each in the singular. */
  List<String> nouns() {
    return Arrays.stream(outline().split("/"))
        .filter(step -> !step.contains("{") && !step.matches("|api|rest|v?[0-9][\\w.-]*"))
        .map(step -> Words.singular(Words.snakeCase(step)))
        .toList();
  }

  /** The last of those, or empty. */
  String noun() {
    List<String> nouns = nouns();
    return nouns.isEmpty() ? "" : nouns.get(nouns.size() - 1);
  }

  String streamName() {
    String words =
        PLACEHOLDER.matcher(text).replaceAll("").replaceAll("^(/api|/v[0-9.]+)+/|\\.json$", "");
    return ManifestDraft.identifier(words, "records") + (text.endsWith("}") ? "_details" : "");
  }
}
