package dev.headwater.run;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.secret.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/**
 * A failure as it is reported, with secrets masked.
 *
 * @param message for the user, with the location in front if there is one
 * @param stackTrace only for a fault in Headwater itself; otherwise empty
 */
public record Problem(
    Failure.Kind kind, String message, @Nullable Location location, String stackTrace) {
  /** Describes anything thrown. What is no {@link Failure} is a fault of ours, and has a trace. */
  public static Problem of(Throwable thrown, Secrets secrets) {
    if (thrown instanceof Failure failure) {
      return new Problem(
          failure.kind(), secrets.mask(failure.getMessage()), failure.location(), "");
    }
    if (thrown instanceof OutOfMemoryError || thrown.getCause() instanceof OutOfMemoryError) {
      return of(Failure.outOfMemory(), secrets);
    }
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    String message = secrets.mask("Headwater failed unexpectedly: " + thrown);
    return new Problem(Failure.Kind.SYSTEM_ERROR, message, null, secrets.mask(trace.toString()));
  }
}
