package dev.headwater.template;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.template.python.PythonError;

/** A template that could not be compiled or rendered. */
public final class TemplateException extends Failure {
  private final PythonError.Kind cause;

  TemplateException(Kind kind, Location location, String reason, PythonError.Kind cause) {
    super(kind, location, reason);
    this.cause = cause;
  }

  /** Whether an operation met a value of the wrong type, as in {@code 'a' + 1}. */
  public boolean isTypeError() {
    return cause == PythonError.Kind.TYPE;
  }

  /** Whether the template went on from something missing, as in {@code record.absent.id}. */
  boolean isUndefined() {
    return cause == PythonError.Kind.UNDEFINED;
  }
}
