package dev.headwater.tools.draft.probe;

import dev.headwater.value.Scalars;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What the API's error messages have given away about the parameters that it takes. */
final class Refusals {
  private static final int MAX_MESSAGE = 2_000;
  private static final int MAX_NAMES = 30;
  private static final String NAME = "[A-Za-z_$][\\w$\\[\\]-]*+(?:\\.\\w++)*+";
  private static final Pattern WORD = Pattern.compile("(?<![\\w$-])" + NAME);
  private static final Pattern BEFORE_NAME =
      Pattern.compile("(?s).*([,'\"`]\\s*|(:|\\b(mean|use|try|or|and))\\s+)");
  private static final Pattern AFTER_NAME =
      Pattern.compile("(?s)(\\s*[,'\"`?.;)]|\\s+(or|and|instead)\\b|\\s*$).*");

  private final Set<String> named = new LinkedHashSet<>();
  private @Nullable Boolean strict;

  /** GraphQL refuses every argument that it does not know. */
  Refusals(boolean isGraphQl) {
    strict = isGraphQl ? true : null;
  }

  /** Whether unknown parameters are refused, or null while that is not known. */
  @Nullable Boolean strict() {
    return strict;
  }

  void setStrict(boolean refusesUnknown) {
    strict = refusesUnknown;
  }

  List<String> named() {
    return List.copyOf(named);
  }

  /** Notes the words that a refusal lists, quotes or recommends, other than the one refused. */
  void learn(Page refusal, String refused) {
    List<String> messages = new ArrayList<>();
    Object document = refusal.document();
    if (document == null) {
      messages.add(refusal.text().stripLeading().startsWith("<") ? "" : refusal.text());
    } else {
      Scalars.forEach(
          document,
          (key, value) -> messages.add(isListOfNames(key) ? "'" + value + "'" : value.toString()));
    }
    Set<String> found = new LinkedHashSet<>();
    messages.forEach(message -> collect(StringUtils.left(message, MAX_MESSAGE), found));
    found.removeIf(name -> name.equals(refused) || name.endsWith("." + refused));
    boolean blamed = refusal.text().contains(refused);
    if (blamed && strict == null && found.size() > 2) {
      strict = true;
    }
    found.stream().limit(Math.max(0, MAX_NAMES - named.size())).forEach(named::add);
  }

  private static boolean isListOfNames(String key) {
    return key.matches("(?i).*(allow|accept|valid|support|known|expect|param|option).*");
  }

  private static void collect(String message, Collection<String> names) {
    for (Matcher word = WORD.matcher(message); word.find(); ) {
      String before = message.substring(0, word.start());
      String after = message.substring(word.end());
      boolean compound = !before.isEmpty() && word.group().matches(".*[a-z]([_-][a-z]|[A-Z]).*");
      boolean listed =
          (BEFORE_NAME.matcher(before).matches() && AFTER_NAME.matcher(after).matches())
              || after.matches("(?s),\\s*" + NAME + "\\s*(,.*|(or|and) .*|\\.?$)");
      if (compound || listed) {
        names.add(word.group());
      }
    }
  }
}
