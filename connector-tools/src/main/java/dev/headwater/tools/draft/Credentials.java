package dev.headwater.tools.draft;

import static dev.headwater.secret.Secrets.DISTINCTIVE_LENGTH;

import dev.headwater.failure.Failure;
import dev.headwater.secret.SecretNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the credentials in a request, by their name, their shape and where they stand. What might
 * be one counts as one, since a needless secret input costs little and a leak costs much.
 */
final class Credentials {
  /** How sure it is that a value signs the caller in, the surest first. */
  enum Evidence {
    AUTHORIZATION,
    NAME,
    SHAPE,
    COOKIE,
    UNSURE,
    NONE
  }

  private static final int MAX_LENGTH = 16 << 10;

  /** Headers that describe the client or the answer that it wants. */
  private static final Pattern DESCRIPTIVE_HEADER =
      Pattern.compile(
          "(?i)accept.*|content-.*|user-agent|host|origin|referer|range.*|prefer|cache-control|pragma|soapaction"
              + "|x-requested-with|x-amz-target");

  /** A place in a list looks as random as a key, and paging must be free to replace it. */
  private static final Pattern POSITION =
      Pattern.compile(
          "(^|_)(page|paging|pagination|cursor|next(page)?|prev(ious)?|continu(e|ation)|scroll|bookmark|marker|offset"
              + "|skip|after|before|since|until|start(ing)?|min|max|last|sync|delta|resum(e|ption)|seq)(token|key|id)?($|_)");

  /** A name with its value inside a longer text: in a query language, in XML, and in a URL. */
  private static final List<Pattern> PAIRS =
      List.of(
          Pattern.compile(
              "(?<![\\w-])([\\w-]++)[\"']?\\s*+(?:[:=]|eq\\s)\\s*+[\"']([^\"']++)[\"']"),
          Pattern.compile("<(?:\\w++:)?([\\w-]++)[^<>]*+>([^<>]++)(?=</)"),
          Pattern.compile("(?:^|[?&;])([\\w-]++)=([^&;\\s\"']++)"),
          Pattern.compile("://(?=[^/@\\s]++@)[^:@]*+:()([^@]++)"));

  /** Each credential, with a name for its input. */
  private final Map<String, String> found = new LinkedHashMap<>();

  Map<String, String> found() {
    return found;
  }

  /** Takes a value that is known to be a credential. */
  void add(String name, String value) {
    if (value.length() > MAX_LENGTH) {
      throw Failure.config(
          null, "A value in the request looks like a credential, but is longer than 16 KB.");
    } else if (!value.isBlank()) {
      found.putIfAbsent(value, name.replaceFirst("(?i)^x-", ""));
    }
  }

  /** A shell variable's name says what its value is, wherever that ends up. */
  void examineVariable(String name, String value) {
    if (isNamedAsCredential(name, value)) {
      add(name.toLowerCase(Locale.ROOT), value);
    }
  }

  Evidence examineHeader(String name, String value) {
    Evidence evidence;
    if (SecretNames.isCredentialHeader(name)) {
      evidence = name.equalsIgnoreCase("Cookie") ? Evidence.COOKIE : Evidence.AUTHORIZATION;
    } else if (isDescriptiveHeader(name)) {
      evidence = Evidence.NONE;
    } else {
      evidence = evidenceOf(name, value);
      // An API makes up a header of its own for little else than to learn who is calling.
      if (evidence == Evidence.NONE && isOpaque(value) && !isPosition(name)) {
        evidence = Evidence.UNSURE;
      }
    }
    return keep(name, value, evidence);
  }

  /** Takes a parameter of the query or a form, or a field of a JSON body. */
  Evidence examineParameter(String name, String value) {
    return keep(name, value, evidenceOf(name, value));
  }

  void examinePath(List<String> steps) {
    String previous = "";
    for (String step : steps) {
      String stem = step.replaceFirst("\\.[a-z]{2,6}$", "");
      boolean isLabelled =
          SecretNames.mayBeSecretInRequest(previous) && SecretShapes.mayBePassword(stem);
      if (!stem.matches("[\\w.:~%+-]+=*")) {
        examineText("path_secret", step);
      } else if (isLabelled || SecretShapes.isRandom(stem.replaceAll("%\\p{XDigit}{2}", "-"))) {
        add("path_secret", stem);
      }
      previous = step;
    }
  }

  /** Looks inside a text that is no credential as a whole. */
  void examineText(String name, String text) {
    String rest = text;
    for (Pattern pattern : PAIRS) {
      Matcher pair = pattern.matcher(rest);
      while (pair.find()) {
        examineParameter(pair.group(1).isEmpty() ? "password" : pair.group(1), pair.group(2));
      }
      rest = pair.replaceAll(" ");
    }
    SecretShapes.randomWordsIn(rest).forEach(word -> add(name, word));
  }

  /** A short credential counts only as the whole text, or it would be found in every other word. */
  boolean occurIn(String text) {
    return found.keySet().stream()
        .anyMatch(
            secret ->
                secret.length() < DISTINCTIVE_LENGTH ? text.equals(secret) : text.contains(secret));
  }

  /** Whether a value that nothing marks as a credential could be one all the same. */
  boolean couldBeOne(String name, String value) {
    return value.matches("[^\\s,]{4,256}")
        && !value.matches("(?i)true|false|null|[0-9]{4}|1[0-9]{9}([0-9]{3})*")
        && !SecretShapes.isTimeOrVersion(value)
        && !isPosition(name)
        && !occurIn(value);
  }

  static boolean isDescriptiveHeader(String name) {
    return DESCRIPTIVE_HEADER.matcher(name).matches();
  }

  private Evidence keep(String name, String value, Evidence evidence) {
    if (evidence != Evidence.NONE) {
      add(name, value);
    } else if (!isPosition(name)) {
      examineText(name + "_secret", value);
    }
    return evidence;
  }

  private Evidence evidenceOf(String name, String value) {
    if (found.containsKey(value) || isNamedAsCredential(name, value)) {
      return Evidence.NAME;
    } else if (isPosition(name) || !SecretShapes.mayBePassword(value)) {
      return Evidence.NONE;
    }
    return SecretShapes.isRandom(value) ? Evidence.SHAPE : Evidence.UNSURE;
  }

  private static boolean isNamedAsCredential(String name, String value) {
    if (value.matches("(?i)|true|false|null")) {
      return false;
    } else if (SecretNames.isCredential(name)) {
      return true;
    } else if (isPosition(name)
        || value.matches("[0-9]{1,3}")
        || SecretShapes.isTimeOrVersion(value)) {
      return false;
    }
    return SecretNames.mayBeSecretInRequest(name)
        || SecretNames.looksSecret(name)
        || (SecretNames.mayBeSecretInConfig(name)
            && value.matches("\\S{6,}")
            && !name.matches("(?i).*(sort|order|group).*"));
  }

  private static boolean isPosition(String name) {
    String words = SecretNames.snakeCase(name);
    return POSITION.matcher(words).find()
        && !SecretNames.hasAnyHint(words.replaceAll("token|key", ""));
  }

  /** One word that is no time, version, media type, time zone or URL. */
  private static boolean isOpaque(String value) {
    return value.length() >= DISTINCTIVE_LENGTH
        && !value.matches(".*(\\s|://).*|[A-Za-z]+/[A-Za-z._+-]+")
        && !SecretShapes.isTimeOrVersion(value);
  }
}
