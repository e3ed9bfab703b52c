package dev.headwater.run;

import java.util.Locale;
import java.util.regex.Pattern;

/** Tells from its name whether a config key, header or parameter holds a credential. */
public final class SecretNames {
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          ".*((api|access|private|signing|ssh|client|license|account).?key|token|secret|passw|passphrase"
              + "|signature|authorization|jwt|credentials.?json|(?<![a-z])(pass|pwd)(?![a-z]))"
              + "(?!.*(type|expir|ur[il]s?(?![a-z])|endpoint|method)).*");
  private static final Pattern PAGING_WORD =
      Pattern.compile(
          "(?<![a-z])(pag(e|ing|ination)|next(page)?|prev(ious)?|cursor|continu(e|ation)|scroll|sync|after"
              + "|before|start(ing)?|skip|delta|resum(e|ption)|offset)(token|(?![a-z]))");
  private static final Pattern PLAIN_TOKEN = Pattern.compile("(?<!(access|api|auth).?)token");
  private static final Pattern CAMEL_HUMP = Pattern.compile("(?<=[a-z])(?=[A-Z])");

  private SecretNames() {}

  /** True for {@code apiKey} and {@code jwt}, but not {@code token_url} or {@code page_token}. */
  public static boolean looksSecret(String name) {
    String words = CAMEL_HUMP.matcher(name).replaceAll("_").toLowerCase(Locale.ROOT);
    boolean paging = PAGING_WORD.matcher(words).find();
    return SECRET_NAME
        .matcher(paging ? PLAIN_TOKEN.matcher(words).replaceAll("") : words)
        .matches();
  }
}
