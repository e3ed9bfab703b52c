package dev.headwater.manifest;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.document.Node;
import dev.headwater.template.Template;
import dev.headwater.template.Variable;
import dev.headwater.value.Json;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A field as its component declares it. What binding asks for is read once: annotations are slow.
 */
public record FieldType(
    String name,
    Type type,
    Field declared,
    boolean nullable,
    @Nullable Object defaultValue,
    String impliedType,
    boolean keepsEmpty) {
  private static final Set<Type> TEXT_TYPES =
      Set.of(String.class, Pattern.class, Template.class, DurationTemplate.class);

  static FieldType of(RecordComponent part, Field declared) {
    return new FieldType(
        declared.name().isEmpty() ? snakeCase(part.getName()) : declared.name(),
        part.getGenericType(),
        declared,
        part.getAnnotatedType().isAnnotationPresent(Nullable.class),
        defaultOf(part, declared.orElse()),
        declared.impliedType(),
        declared.keepsEmpty());
  }

  public boolean required() {
    return !nullable && defaultValue() == null;
  }

  /** The variables that this field adds to those around it. */
  public Set<Variable> addedVariables() {
    Set<Variable> added = EnumSet.noneOf(Variable.class);
    Collections.addAll(added, declared.sees());
    if (added.contains(Variable.STREAM_SLICE)) {
      added.addAll(Variable.SLICE_NAMES);
    }
    return added;
  }

  /** The variables around this field that do not reach into it. */
  public Set<Variable> hiddenVariables() {
    return declared.perStream() ? Variable.PER_REQUEST : Set.of();
  }

  private static @Nullable Object defaultOf(RecordComponent part, String text) {
    Class<?> type = part.getType();
    if (text.equals(Field.NONE)) {
      return type.equals(boolean.class) ? false : null;
    }
    if (TEXT_TYPES.contains(type) || type.isEnum()) {
      return text;
    }
    try {
      return Json.parse(text);
    } catch (JsonProcessingException malformed) {
      throw new IllegalStateException("the default of " + part + " is not JSON", malformed);
    }
  }

  private static String snakeCase(String camelCase) {
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < camelCase.length(); i++) {
      char letter = camelCase.charAt(i);
      if (Character.isUpperCase(letter)) {
        name.append('_');
      }
      name.append(Character.toLowerCase(letter));
    }
    return name.toString();
  }

  boolean isUnsetBy(Node written) {
    return nullable && !keepsEmpty && Parameters.isBlank(written);
  }
}
