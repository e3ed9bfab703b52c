package dev.headwater.server.connections;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.secret.SecretNames;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A connection's text with a stand-in for each secret that is written out in it. It keeps its
 * lines. It works on the text, since comments and files that do not parse hold secrets too.
 */
final class HiddenText {
  static final Pattern STAND_IN = Pattern.compile("__hidden_[0-9a-f]{12}__");

  private static final String REFERENCE = "\\$\\{[^}\\n]*}";
  private static final String SHELL_VARIABLE = "\\$[A-Z_][A-Z0-9_]*";
  private static final Pattern KEY =
      Pattern.compile(
          "(?<![\\w$-]|\\$\\{)([\\w-]++)(?:[\"']?[ \\t]*:[ \\t]+|[\"']:)(?:[&!]\\S*[ \\t]+)?");
  private static final Set<String> CHOICES = Set.of("streams", "defaults");
  private static final Pattern SECTION = Pattern.compile("(?m)^(\\w+):");
  private static final Pattern QUOTED =
      Pattern.compile("\"((?:[^\"\\\\]++|\\\\(?s:.))*+)\"|'((?:[^']++|'')*+)'");
  private static final Pattern IN_FLOW = Pattern.compile("(?:" + REFERENCE + "|[^,}\\r\\n])*+");
  private static final Pattern IN_BLOCK = Pattern.compile("(?:(?![ \\t]#)[^\\r\\n])*+");
  private static final Pattern BLOCK_HEADER = Pattern.compile("[|>][-+0-9]*");
  private static final Pattern PASSWORD = Pattern.compile("://[^\\s:/]*:(\\S+)@");
  // A database's URL is a whole value, so its password may have spaces. A port is no password.
  private static final Pattern SPACED_PASSWORD =
      Pattern.compile(
          "(?i)\\b(?:postgres(?:ql)?|mysql|mariadb|mongodb(?:\\+srv)?)://[^\\s:/@]*:(?!\\d+[/,])([^\\s@]* [^@\\r\\n]*(?:@\\S*)?)@");
  private static final Pattern SIGN_IN = Pattern.compile("\\b(?:Bearer|Basic) +([^\\s\"',}]{8,})");
  private static final Pattern ARGUMENT =
      Pattern.compile(
          "(?<![\\w-])(?:([\\w-]++)=|--([\\w-]++) +)(?:\\\\?[\"'])?((?:"
              + REFERENCE
              + "|[^\\s\"'&\\\\,}])++)");

  private final Set<String> secretKeys;
  private final UnaryOperator<String> fingerprint;
  private final Map<String, String> hidden = new HashMap<>();
  private final Secrets secrets = new Secrets();
  private String shown;

  /**
   * @param secretKeys the inputs that the source's spec calls secret
   */
  HiddenText(String text, Set<String> secretKeys, UnaryOperator<String> fingerprint) {
    this.secretKeys = secretKeys;
    this.fingerprint = fingerprint;
    shown = text;
    Node root = parse(text);
    hideValues(root == null);
    hideGroup(SPACED_PASSWORD);
    hideGroup(PASSWORD);
    hideGroup(SIGN_IN);
    hideGroup(ARGUMENT);
    // An alias, or a value on a line of its own, is not where its key is.
    List<String> values = new ArrayList<>();
    collect(root, false, values);
    hidden.values().stream().filter(HiddenText::isDistinctive).forEach(values::add);
    List<String> left = new ArrayList<>();
    collect(parse(shown), false, left);
    for (String value : values) {
      secrets.addWithLines(value);
      if (isDistinctive(value) || left.contains(value)) {
        value
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty())
            .forEach(this::hideEverywhere);
      }
    }
  }

  /** The text for the browser. */
  String shown() {
    List<String> left = new ArrayList<>();
    collect(parse(shown), false, left);
    if (!left.isEmpty()) {
      throw ApiException.invalid(
          "This file holds a secret in a form that cannot be hidden, so it is not shown. Replace the secret with ${NAME} in an editor.");
    }
    return shown;
  }

  /** A message without this text's secrets. */
  String mask(String message) {
    return secrets.mask(message);
  }

  /** Puts this text's secrets back into an edit of what was shown. */
  String restore(String edited, Set<String> editedSecretKeys) {
    String text =
        STAND_IN
            .matcher(edited)
            .replaceAll(found -> Matcher.quoteReplacement(secretOf(found.group())));
    String again = new HiddenText(text, editedSecretKeys, fingerprint).shown;
    hidden.forEach(
        (standIn, secret) -> {
          if (StringUtils.countMatches(again, secret) > StringUtils.countMatches(edited, secret)) {
            throw ApiException.invalid(
                "A hidden secret was moved to where it would be shown. Put it back, or enter the value anew.");
          }
        });
    return text;
  }

  private String secretOf(String standIn) {
    String secret = hidden.get(standIn);
    if (secret == null) {
      throw ApiException.invalid(
          standIn + " stands for a secret that the file no longer holds. Enter the value anew.");
    }
    return secret;
  }

  /** In a broken text, what looks like a list or an alias may be a password without quotes. */
  private void hideValues(boolean broken) {
    Matcher key = KEY.matcher(shown);
    for (int from = 0; key.reset(shown).find(from); ) {
      from = key.end();
      if (isSecret(key.group(1)) && !namesFields(key) && from < shown.length()) {
        if ("[{*#".indexOf(shown.charAt(from)) < 0) {
          hideValue(key.start(), from);
        } else if (broken && shown.charAt(from) != '#') {
          hideLine(from);
        }
      }
    }
  }

  /** Among the streams' choices, "key" holds no secret. */
  private boolean namesFields(MatchResult key) {
    return key.group(1).equals("key")
        && SECTION
            .matcher(shown)
            .region(0, key.start())
            .results()
            .reduce((first, last) -> last)
            .filter(section -> CHOICES.contains(section.group(1)))
            .isPresent();
  }

  private void hideValue(int key, int from) {
    Matcher quoted = QUOTED.matcher(shown).region(from, shown.length());
    if (quoted.lookingAt()) {
      hide(from + 1, quoted.end() - 1);
      return;
    }
    String before = shown.substring(0, key).replaceAll(REFERENCE, "");
    boolean inFlow = before.lastIndexOf('{') > before.lastIndexOf('}');
    Matcher plain = (inFlow ? IN_FLOW : IN_BLOCK).matcher(shown).region(from, shown.length());
    int end = plain.lookingAt() ? plain.end() : from;
    if (BLOCK_HEADER.matcher(plain.group().strip()).matches()) {
      int indent = key - shown.lastIndexOf('\n', key) - 1;
      Matcher block =
          Pattern.compile("[^\\n]*+((?:\\n(?: {" + (indent + 1) + "}[^\\n]*+|[ \\r]*+(?=\\n)))*+)")
              .matcher(shown)
              .region(end, shown.length());
      if (block.lookingAt()) {
        hide(block.start(1), block.end(1));
      }
    } else {
      hide(from, end);
    }
  }

  private void hideLine(int from) {
    Matcher line = IN_BLOCK.matcher(shown).region(from, shown.length());
    hide(from, line.lookingAt() ? line.end() : from);
  }

  private void hideGroup(Pattern pattern) {
    List<MatchResult> found = pattern.matcher(shown).results().toList();
    for (int i = found.size() - 1; i >= 0; i--) {
      MatchResult match = found.get(i);
      int last = match.groupCount();
      String name = last == 1 ? null : match.group(match.group(1) == null ? 2 : 1);
      if ((name == null || SecretNames.mayBeSecretInRequest(name))
          && !match.group(last).matches(SHELL_VARIABLE)) {
        hide(match.start(last), match.end(last));
      }
    }
  }

  private void hide(int from, int to) {
    String lines =
        Pattern.compile("\\S(?:[^\\r\\n]*\\S)?")
            .matcher(shown.substring(from, to))
            .replaceAll(
                line ->
                    Matcher.quoteReplacement(
                        isWrittenOut(line.group()) ? standIn(line.group()) : line.group()));
    shown = shown.substring(0, from) + lines + shown.substring(to);
  }

  private void hideEverywhere(String secret) {
    shown =
        Pattern.compile("(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)")
            .matcher(shown)
            .replaceAll(found -> standIn(secret));
  }

  private String standIn(String secret) {
    String standIn = "__hidden_" + fingerprint.apply(secret) + "__";
    hidden.put(standIn, secret);
    secrets.add(secret);
    return standIn;
  }

  private void collect(@Nullable Node node, boolean secret, List<String> values) {
    if (node instanceof Node.Mapping object) {
      // A stream may have any name, and its choices hold no secret.
      object
          .entries()
          .forEach(
              (key, item) -> collect(CHOICES.contains(key) ? null : item, isSecret(key), values));
    } else if (node instanceof Node.Sequence list) {
      list.items().forEach(item -> collect(item, secret, values));
    } else if (secret
        && node != null
        && node.value() instanceof String text
        && isWrittenOut(text)) {
      values.add(text);
    }
  }

  private boolean isSecret(String key) {
    return secretKeys.contains(key)
        || key.equals("webhook")
        || SecretNames.mayBeSecretInConfig(key);
  }

  private static boolean isWrittenOut(String value) {
    String rest = STAND_IN.matcher(value.replaceAll(REFERENCE, "")).replaceAll("");
    return !rest.strip().matches("|true|false|null|Bearer|Basic");
  }

  private static boolean isDistinctive(String value) {
    return value.length() >= Secrets.DISTINCTIVE_LENGTH;
  }

  /** Without a YAML file's name, a text in braces would have to be JSON. */
  static Node nodesOf(String text) {
    return Documents.parse(text.startsWith("\uFEFF") ? text.substring(1) : text, "connection.yaml");
  }

  static @Nullable Node parse(String text) {
    try {
      return nodesOf(text);
    } catch (Failure broken) {
      return null;
    }
  }
}
