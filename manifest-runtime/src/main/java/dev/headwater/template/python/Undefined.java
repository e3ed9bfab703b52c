package dev.headwater.template.python;

import dev.headwater.value.Python;
import org.jspecify.annotations.Nullable;

/** Something missing. It prints as nothing, is false and iterates as empty; other uses fail. */
public record Undefined(@Nullable String ownerType, String subject) implements Python.Instance {
  public static Undefined named(String description) {
    return new Undefined(null, description);
  }

  public static Undefined member(@Nullable Object owner, @Nullable Object key) {
    boolean printable = key instanceof String || key instanceof Number || key == null;
    return new Undefined(
        Python.typeName(owner), printable ? Python.str(key) : Python.typeName(key));
  }

  /** Returns the value if it is defined. */
  public static @Nullable Object refuse(@Nullable Object value) {
    if (value instanceof Undefined undefined) {
      throw PythonError.undefined(
          undefined.ownerType == null
              ? undefined.subject + " is undefined"
              : "the "
                  + undefined.ownerType
                  + " has no key or attribute \""
                  + undefined.subject
                  + "\"");
    }
    return value;
  }

  @Override
  public String typeName() {
    return "Undefined";
  }

  @Override
  public String repr() {
    return "Undefined";
  }

  @Override
  public String str() {
    return "";
  }

  @Override
  public boolean truthy() {
    return false;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Undefined;
  }

  @Override
  public int hashCode() {
    return 0;
  }
}
