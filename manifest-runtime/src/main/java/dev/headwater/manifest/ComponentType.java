package dev.headwater.manifest;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a record declares: its name, its fields and how to construct it. */
public final class ComponentType {
  private static final ClassValue<ComponentType> TYPES =
      new ClassValue<>() {
        @Override
        protected ComponentType computeValue(Class<?> type) {
          return new ComponentType(type);
        }
      };

  private static final ClassValue<String> NAMES =
      new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> record) {
          Component component = record.getAnnotation(Component.class);
          if (component == null) {
            return "";
          }
          return component.name().isEmpty() ? record.getSimpleName() : component.name();
        }
      };

  private final List<FieldType> fields = new ArrayList<>();
  private final Constructor<?> constructor;

  private ComponentType(Class<?> type) {
    RecordComponent[] parts = type.getRecordComponents();
    Class<?>[] parameters = new Class<?>[parts.length];
    for (int i = 0; i < parts.length; i++) {
      parameters[i] = parts[i].getType();
      Field declared = parts[i].getAnnotation(Field.class);
      if (declared != null) {
        fields.add(FieldType.of(parts[i], declared));
      } else if (!parameters[i].equals(Location.class)
          && !parameters[i].equals(Node.Mapping.class)) {
        throw new IllegalStateException(parts[i] + " of " + type + " is not marked as a field");
      }
    }
    try {
      constructor = type.getDeclaredConstructor(parameters);
    } catch (NoSuchMethodException impossible) {
      throw new IllegalStateException(impossible);
    }
    constructor.setAccessible(true);
  }

  public static ComponentType of(Class<?> record) {
    return TYPES.get(record);
  }

  /** The name that {@code type:} gives, or null for a record that a manifest cannot name. */
  public static @Nullable String nameOf(Class<?> record) {
    String name = NAMES.get(record);
    return name.isEmpty() ? null : name;
  }

  public List<FieldType> fields() {
    return Collections.unmodifiableList(fields);
  }

  public @Nullable FieldType shorthand() {
    return fields.stream().filter(field -> field.declared().shorthand()).findFirst().orElse(null);
  }

  /** A record may also ask for its {@link Location}, or for the mapping as it was written. */
  Object construct(Node written, Function<FieldType, @Nullable Object> values) {
    Class<?>[] parameters = constructor.getParameterTypes();
    @Nullable Object[] arguments = new Object[parameters.length];
    Iterator<FieldType> remaining = fields.iterator();
    for (int i = 0; i < parameters.length; i++) {
      if (parameters[i].equals(Location.class)) {
        arguments[i] = written.location();
      } else {
        arguments[i] =
            parameters[i].equals(Node.Mapping.class) ? written : values.apply(remaining.next());
      }
    }
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException failed) {
      if (failed.getCause() instanceof Failure refusal) {
        throw refusal;
      }
      throw new IllegalStateException(
          "cannot construct " + constructor.getDeclaringClass(), failed);
    }
  }
}
