package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.inspect.Nodes;
import dev.headwater.schema.JsonSchema;
import dev.headwater.secret.SecretNames;
import dev.headwater.secret.Secrets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds credentials that are written into a manifest, used or not, and keeps them out of messages.
 */
final class LiteralSecrets {
  private static final Pattern ISSUED =
      Pattern.compile(
          "\\b([sr]k_live_\\w{16,}|gh[pousr]_\\w{30,}|github_pat_\\w{30,}|glpat-[\\w-]{20,}|xox[abprs]-[\\w-]{20,}|AKIA[A-Z0-9]{16}|shpat_\\w{30,}|eyJ[\\w-]{10,}+\\.eyJ[\\w-]{10,}+\\.[\\w-]{10,})"
              + "|-----BEGIN [A-Z ]*PRIVATE KEY-----\\s*[A-Za-z0-9+/]{40,}");
  private static final Pattern IN_URL =
      Pattern.compile(
          "://[^/:@\\s{]++:(?<password>[^/@\\s{]++)@|[?&](?<name>[\\w-]++)=(?<value>[^&\\s{]++)(?!\\{)");
  private static final Pattern QUOTED_FALLBACK =
      Pattern.compile("(?:\\bor|default\\(|get\\([^(),]*,)\\s*['\"]([^'\"]+)['\"]");

  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?i)[a-z]{0,5}|(.)\\1*|<.*>|#/.*|https?://.*|(api|access|refresh|auth|session|client|x|no|not)?[_ -]?(api)?[_ -]?(token|key|secret|password|used)|unused|ignored|anything|dummy|placeholder");
  private static final Pattern RANDOM_WORD =
      Pattern.compile("(?=[\\w+/=-]{16})(?=(?:[\\w+/=-]*?\\d+[A-Za-z]){2})[\\w+/=-]+");

  /** Where such values are samples, or describe a credential and are not one. */
  private static final Set<String> PROSE =
      Set.of(
          "description",
          "title",
          "examples",
          "example",
          "pattern",
          "advanced_auth",
          "testedStreams");

  private final Findings findings;
  private final Secrets secrets = new Secrets();
  private final Set<Node> seen = Nodes.newSet();

  /** Reports them, and keeps their values. */
  LiteralSecrets(Node document, Findings findings) {
    this.findings = findings;
    scan(document, "", false);
  }

  /** A key that is pasted where its name belongs is hidden too. */
  Finding mask(Finding finding) {
    String detail = secrets.mask(finding.detail());
    if (EnumSet.of(
            Rule.BROKEN_TEMPLATE, Rule.UNKNOWN_VARIABLE, Rule.UNKNOWN_CONFIG_KEY, Rule.INVALID)
        .contains(finding.rule())) {
      detail = RANDOM_WORD.matcher(detail).replaceAll(Secrets.MASK);
    }
    return detail.equals(finding.detail())
        ? finding
        : new Finding(finding.rule(), finding.location(), detail, null);
  }

  private void scan(Node node, String key, boolean marked) {
    if (node instanceof Node.Scalar) {
      check(node, key, marked);
    } else if (seen.add(node)) {
      boolean secret = JsonSchema.ofNode(node).isSecret() && SecretNames.isCredential(key);
      Nodes.entriesOf(node)
          .forEach(
              (name, value) -> {
                // Between braces, a colon with no space after it makes one key of name and value.
                String[] joined = name.split("[:=]", 2);
                if (joined.length == 2) {
                  check(Node.of(joined[1], value.location()), joined[0], false);
                }
                if (!PROSE.contains(name)) {
                  scan(value, name, secret && name.equals("default"));
                }
              });
      if (node instanceof Node.Sequence list) {
        list.items().forEach(item -> scan(item, "", false));
      }
    }
  }

  private void check(Node scalar, String key, boolean marked) {
    String text = Nodes.textOf(scalar);
    if (text.length() < 6) {
      return;
    }
    List<String> found = new ArrayList<>();
    if (text.length() >= 20) {
      ISSUED.matcher(text).results().forEach(match -> found.add(match.group()));
    }
    for (Matcher inUrl = IN_URL.matcher(text); inUrl.find(); ) {
      if (inUrl.group("password") != null) {
        found.add(inUrl.group("password"));
      } else if (SecretNames.isCredential(inUrl.group("name"))) {
        found.add(inUrl.group("value"));
      }
    }
    if (marked || SecretNames.isCredential(key)) {
      if (text.contains("{{") || text.contains("{%")) {
        QUOTED_FALLBACK.matcher(text).results().forEach(match -> found.add(match.group(1)));
      } else {
        found.add(Secrets.withoutScheme(text.strip()));
      }
    }
    found.removeIf(value -> value.length() < 6 || PLACEHOLDER.matcher(value).matches());
    if (!found.isEmpty()) {
      secrets.add(found);
      findings.add(Rule.LITERAL_SECRET, scalar.location(), "this value looks like a credential");
    }
  }
}
