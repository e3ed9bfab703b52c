package dev.headwater.inspect;

import dev.headwater.template.Variable;
import java.util.List;

/**
 * A variable or macro that a template names, with the constant keys that follow it.
 *
 * @param guarded whether the template may allow for a missing value, as with get or default
 */
public record VariableUse(String variable, List<String> keys, boolean guarded) {
  /** Whether it reads the slice, by any of its names. */
  public boolean isOfSlice() {
    return Variable.SLICE_NAMES.stream().map(Variable::toString).anyMatch(variable::equals);
  }
}
