package dev.headwater.tools.diff;

import dev.headwater.schema.SchemaChange;
import java.util.Locale;

/** A step of a semantic version, from the smallest to the largest. */
public enum Step {
  NONE,
  PATCH,
  MINOR,
  MAJOR;

  static Step of(SchemaChange change) {
    return switch (change.effect()) {
      case BREAKING -> MAJOR;
      case COMPATIBLE -> MINOR;
      case COSMETIC -> PATCH;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
