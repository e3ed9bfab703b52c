package dev.headwater.tools.infer;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One field, as a schema declares it and as records have it.
 *
 * @param path such as {@code lines[].sku}, or empty for the record itself
 * @param declared its declared type in words, or null if it is not declared
 * @param seen the type of its values in words, or null if no record has it
 * @param reason why the declaration does not hold the values, or null if it does
 */
public record ComparedField(
    String path,
    Status status,
    @Nullable String declared,
    @Nullable String seen,
    @Nullable String reason) {
  /** In the order of their weight. A sample proves nothing about a field that is unseen. */
  public enum Status {
    UNSEEN,
    FITS,
    NEW,
    MISFIT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public boolean differs() {
    return status == Status.NEW || status == Status.MISFIT;
  }
}
