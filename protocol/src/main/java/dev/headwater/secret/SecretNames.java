package dev.headwater.secret;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells from its name whether a config key, header or parameter holds a secret.
 *
 * <p>A name is only evidence, and a wrong guess costs more in some places than in others: it puts
 * stars in a log, but it refuses an image. So each method asks for a different amount of evidence.
 */
public final class SecretNames {
  private static final String PASSWORD_OR_KEY =
      "secret|passw(or)?d|passphrase|(api|access|private|secret|signing|subscription).?key";
  private static final Pattern CREDENTIAL =
      Pattern.compile(
          "token|(.*_)?(authorization|"
              + PASSWORD_OR_KEY
              + "|(api|access|refresh|auth|session|bearer|developer|security)_?token(_value)?)");
  private static final Pattern SECRET_ENDING =
      Pattern.compile("(?i)(token|" + PASSWORD_OR_KEY + ")$");
  private static final Pattern SECRET_WORD =
      Pattern.compile(
          "(token|passw|signature|authorization|jwt|credentials.?json|"
              + PASSWORD_OR_KEY
              + "|(ssh|client|license|account).?key|(?<![a-z])(pass|pwd)(?![a-z]))"
              + "(?!.*(type|expir|ur[il]s?(?![a-z])|endpoint|method))");
  private static final Pattern PAGING_WORD =
      Pattern.compile(
          "(?<![a-z])(pag(e|ing|ination)|next(page)?|prev(ious)?|cursor|continu(e|ation)|scroll|sync|after"
              + "|before|start(ing)?|skip|delta|resum(e|ption)|offset)(token|(?![a-z]))");
  private static final Pattern PLAIN_TOKEN = Pattern.compile("(?<!(access|api|auth).?)token");
  private static final Pattern CONFIG_HINT = Pattern.compile("(?i)pass|secret|token|key$");
  private static final Pattern REQUEST_HINT =
      Pattern.compile(
          "token|auth|signature|credential|session|cookie|appkey|licensekey|"
              + PASSWORD_OR_KEY
              + "|^(key|x.*key|appid|sig|pwd|pass|jwt)$");
  private static final Pattern ORDINARY_IN_REQUEST =
      Pattern.compile("page|next|continuation|cursor|sync|idempotency|sort|author(?!iz)|tokentype");
  private static final Pattern ANY_HINT =
      Pattern.compile(
          "pass|pwd|secret|token|key|credential|cookie|session|signature|cert|bearer|authoriz"
              + "|(client|app)_?id|(?<![a-z])(auth|pin|pat|jwt|dsn)(?![a-z])");
  private static final Set<String> CREDENTIAL_HEADERS =
      Set.of("authorization", "proxy-authorization", "cookie", "set-cookie");
  private static final Pattern SHOWN_OF_LOGIN =
      Pattern.compile(
          "(?i)(token|grant)_?type|scopes?|.*expir.*|error.*|message|content-.*|accept.*|date|retry-after|www-authenticate");
  private static final Pattern RECORDED_OF_LOGIN =
      Pattern.compile("(?i)(.*_)?(type|scopes?|ur[il]|message)|.*(expir|reset|error).*");
  private static final Pattern WORD_BREAK =
      Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})");

  private SecretNames() {}

  /** The name is a credential's beyond doubt, so that an author may be told so. */
  public static boolean isCredential(String name) {
    return CREDENTIAL.matcher(snakeCase(name)).matches();
  }

  /** A config key names the secret itself, as {@code bot_token} and not {@code token_id} does. */
  public static boolean endsInSecretWord(String key) {
    return SECRET_ENDING.matcher(key).find();
  }

  /** True for {@code apiKey} and {@code jwt}, but not {@code token_url} or {@code page_token}. */
  public static boolean looksSecret(String name) {
    String words = snakeCase(name);
    boolean paging = PAGING_WORD.matcher(words).find();
    return SECRET_WORD.matcher(paging ? PLAIN_TOKEN.matcher(words).replaceAll("") : words).find();
  }

  /** A config has no page tokens to tell apart, and its keys run words together, as in dbpass. */
  public static boolean mayBeSecretInConfig(String key) {
    return looksSecret(key) || CONFIG_HINT.matcher(key).find();
  }

  /** A header or parameter might sign the caller in, as {@code sig} or {@code session_id} does. */
  public static boolean mayBeSecretInRequest(String name) {
    String letters = snakeCase(name).replace("_", "");
    return ORDINARY_IN_REQUEST.matcher(letters).find()
        ? isCredential(name)
        : REQUEST_HINT.matcher(letters).find();
  }

  /**
   * The widest test, for where a wrong guess costs nothing: a name in lower snake case has any word
   * that goes with credentials, as {@code client_id} and {@code cert} do.
   */
  public static boolean hasAnyHint(String snakeCaseName) {
    return ANY_HINT.matcher(snakeCaseName).find();
  }

  /** HTTP itself defines the header as one that carries credentials. */
  public static boolean isCredentialHeader(String name) {
    return CREDENTIAL_HEADERS.contains(name.toLowerCase(Locale.ROOT));
  }

  /** Any field or header of a login may be a token, except these few that explain its outcome. */
  public static boolean isShownOfLogin(String name) {
    return SHOWN_OF_LOGIN.matcher(name).matches();
  }

  /** The fields beside credentials that a recording keeps, since its replay needs them. */
  public static boolean isRecordedOfLogin(String name) {
    return RECORDED_OF_LOGIN.matcher(name).matches();
  }

  /** Spells createdAt, Created-At and created_at alike. */
  public static String snakeCase(String name) {
    return WORD_BREAK
        .matcher(name)
        .replaceAll(" ")
        .strip()
        .replace(' ', '_')
        .toLowerCase(Locale.ROOT);
  }
}
