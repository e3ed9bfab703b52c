package dev.headwater.server.workspace;

import dev.headwater.schema.JsonSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A config template has null for what is not filled in, which forms and runs take as no value. */
public final class BlankValues {
  private BlankValues() {}

  /** Where the spec allows null, it is a value like any other. */
  public static boolean isBlank(@Nullable Object value, List<JsonSchema> declarations) {
    List<JsonSchema> variants =
        declarations.stream().flatMap(declared -> declared.variants().stream()).toList();
    return value == null
        && variants.stream().noneMatch(JsonSchema::isNullable)
        && variants.stream().anyMatch(BlankValues::refusesNull);
  }

  private static boolean refusesNull(JsonSchema input) {
    return !input.types().isEmpty()
        || (input.get("enum") instanceof List<?> allowed
            && allowed.stream().allMatch(option -> option != null));
  }
}
