package dev.headwater.failure;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An error whose message is written for the user. It is reported without a stack trace. */
public class Failure extends RuntimeException {
  /** What went wrong, for programs to act on. A module declares its own codes as an enum. */
  public interface Code {
    String name();

    Kind kind();

    /** Whether the same attempt may succeed later, with nothing changed by the user. */
    default boolean retryable() {
      return kind() != Kind.CONFIG_ERROR;
    }
  }

  /** Whose fault it is. It is also the code of a failure that has no more specific one. */
  public enum Kind implements Code {
    CONFIG_ERROR,
    SYSTEM_ERROR,
    TRANSIENT_ERROR;

    @Override
    public Kind kind() {
      return this;
    }

    /** The name in manifests and in the protocol. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Code code;
  private final @Nullable Location location;
  private final String reason;

  public Failure(Code code, @Nullable Location location, String reason) {
    this.code = code;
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

  @Override
  public String getMessage() {
    return location == null ? reason : location + ": " + reason;
  }

  public Code code() {
    return code;
  }

  public Kind kind() {
    return code.kind();
  }

  public @Nullable Location location() {
    return location;
  }

  /** The message without its location. */
  public String reason() {
    return reason;
  }
}
