package dev.headwater.records;

import dev.headwater.failure.Location;
import dev.headwater.template.Scope;
import dev.headwater.value.NonFinite;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Warns of the first record of a stream that holds a number which JSON cannot spell. */
public final class NonFiniteWarning {
  private final Location source;
  private volatile boolean warned;

  public NonFiniteWarning(Location source) {
    this.source = source;
  }

  public void check(Map<String, @Nullable Object> record, Scope scope) {
    if (warned || !NonFinite.occursIn(record)) {
      return;
    }
    warned = true;
    record.forEach(
        (field, value) -> {
          if (NonFinite.occursIn(value)) {
            scope.warn(
                "%s: \"%s\" holds NaN or Infinity, which JSON cannot spell, so records have null wherever they held one; to keep it as text, set the field with AddFields and value_type string"
                    .formatted(source, field));
          }
        });
  }
}
