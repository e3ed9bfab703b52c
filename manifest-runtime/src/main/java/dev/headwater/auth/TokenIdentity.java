package dev.headwater.auth;

import dev.headwater.failure.Location;
import dev.headwater.manifest.TemplatePath;
import dev.headwater.manifest.TemplateTree;
import dev.headwater.run.Run;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.template.TemplateException;
import dev.headwater.template.python.Callable;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether two declarations ask for the same token, wherever they are written. Every field
 * counts, as it renders under the config and its own $parameters.
 */
final class TokenIdentity {
  private final Scope scope;

  // Times and nonces differ between any two requests for one token, so they are held still.
  private TokenIdentity(Run run) {
    scope =
        Scope.root(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC), warning -> {})
            .with("config", run.config())
            .with("generate_uuid", (Callable) (arguments, evaluation) -> "")
            .withJsonLoads();
  }

  /** A value that is equal for components that say the same. It holds secrets. */
  static Object of(List<?> components, Run run) {
    return new TokenIdentity(run).describeAll(components);
  }

  private List<@Nullable Object> describeAll(List<?> parts) {
    List<@Nullable Object> described = new ArrayList<>();
    parts.forEach(part -> described.add(describe(part)));
    return described;
  }

  private @Nullable Object describe(@Nullable Object part) {
    if (part instanceof Location) {
      return null;
    } else if (part instanceof Template template) {
      return renderedOr(template.source(), () -> template.textOrEmpty(scope));
    } else if (part instanceof TemplateTree tree) {
      return renderedOr(tree.literal(), () -> tree.value(scope));
    } else if (part instanceof TemplatePath path) {
      return renderedOr(path, () -> path.keys(scope));
    } else if (part instanceof Pattern pattern) {
      return pattern.pattern();
    } else if (part instanceof List<?> items) {
      return describeAll(items);
    } else if (part instanceof Map<?, ?> object) {
      Map<Object, @Nullable Object> described = new HashMap<>();
      object.forEach((key, value) -> described.put(key, describe(value)));
      return described;
    }
    return part instanceof Record component ? describeAll(fieldsOf(component)) : part;
  }

  /**
   * What fails here reads a response or a slice, or is broken and fails only if it is ever used. If
   * it also reads $parameters, its text says too little, and it equals nothing.
   */
  private static @Nullable Object renderedOr(
      @Nullable Object written, Supplier<@Nullable Object> render) {
    try {
      return render.get();
    } catch (TemplateException unrenderable) {
      return String.valueOf(written).contains("parameters") ? new Object() : written;
    }
  }

  private static List<@Nullable Object> fieldsOf(Record component) {
    List<@Nullable Object> fields = new ArrayList<>(List.of(component.getClass()));
    for (RecordComponent field : component.getClass().getRecordComponents()) {
      Method accessor = field.getAccessor();
      accessor.setAccessible(true);
      try {
        fields.add(accessor.invoke(component));
      } catch (ReflectiveOperationException impossible) {
        throw new IllegalStateException(impossible);
      }
    }
    return fields;
  }
}
