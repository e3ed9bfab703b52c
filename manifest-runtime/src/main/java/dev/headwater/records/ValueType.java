package dev.headwater.records;

import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.Decimal;
import dev.headwater.value.Values;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The type that a template's result is meant to have. */
public enum ValueType {
  STRING,
  NUMBER,
  INTEGER,
  BOOLEAN;

  /** The typed result if it has this type, and otherwise the rendered text. */
  public @Nullable Object render(Template template, Scope scope) {
    if (this == STRING) {
      return unquoted(template.text(scope));
    }
    Object value = template.value(scope);
    boolean fits =
        switch (this) {
          case NUMBER -> value instanceof Decimal || value instanceof Double;
          case INTEGER -> Values.isInteger(value) || value instanceof Boolean;
          default -> value instanceof Boolean;
        };
    return fits ? value : template.text(scope);
  }

  private static String unquoted(String text) {
    boolean quoted = text.startsWith("\"") || text.startsWith("'");
    return quoted && Template.literal(text) instanceof String inside ? inside : text;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
