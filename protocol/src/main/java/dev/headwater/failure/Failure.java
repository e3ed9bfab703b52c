package dev.headwater.failure;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An error whose message is written for the user. It is reported without a stack trace. */
public class Failure extends RuntimeException {
  /** Whose fault it is, which decides whether the platform tries again. */
  public enum Kind {
    CONFIG_ERROR,
    SYSTEM_ERROR,
    TRANSIENT_ERROR;

    /** The name in manifests and in the protocol. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Kind kind;
  private final @Nullable Location location;
  private final String reason;

  public Failure(Kind kind, @Nullable Location location, String reason) {
    super(location == null ? reason : location + ": " + reason);
    this.kind = kind;
    this.location = location;
    this.reason = reason;
  }

  public static Failure config(@Nullable Location location, String reason) {
    return new Failure(Kind.CONFIG_ERROR, location, reason);
  }

  public static Failure system(@Nullable Location location, String reason) {
    return new Failure(Kind.SYSTEM_ERROR, location, reason);
  }

  public static Failure outOfMemory() {
    return system(
        null,
        "Headwater ran out of memory at %s MiB; a record or a template's value must fit the heap, which JAVA_OPTS=-Xmx... raises"
            .formatted(Runtime.getRuntime().maxMemory() >> 20));
  }

  public Kind kind() {
    return kind;
  }

  public @Nullable Location location() {
    return location;
  }

  /** The message without its location. */
  public String reason() {
    return reason;
  }
}
