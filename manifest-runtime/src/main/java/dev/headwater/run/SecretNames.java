package dev.headwater.run;

/** Use {@link dev.headwater.secret.SecretNames}. */
public final class SecretNames {
  private SecretNames() {}

  public static boolean looksSecret(String name) {
    return dev.headwater.secret.SecretNames.looksSecret(name);
  }
}
