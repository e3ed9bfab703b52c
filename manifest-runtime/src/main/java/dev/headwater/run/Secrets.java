package dev.headwater.run;

/** Use {@link dev.headwater.secret.Secrets}. */
@SuppressWarnings("SameNameButDifferent")
public final class Secrets extends dev.headwater.secret.Secrets {}
