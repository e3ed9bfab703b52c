package dev.headwater.failure;

/** Unwinds work that is no longer wanted. It is not an error and is never reported as one. */
public final class Cancelled extends RuntimeException {
  public Cancelled() {
    super("cancelled", null, false, false);
  }

  public static Cancelled after(InterruptedException unused) {
    Thread.currentThread().interrupt();
    return new Cancelled();
  }
}
