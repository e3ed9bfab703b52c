package dev.headwater.records;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.template.TemplateException;
import dev.headwater.value.FieldPath;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One field to set. */
@Component("A field to set, and its value.")
public record AddedFieldDefinition(
    Location location,
    @Field("The keys that lead to the field. Missing objects on the way are created.")
        FieldPath path,
    @Field("The value.") Template value,
    @Field("Keeps the value as text unless it reads as this type.") @Nullable ValueType valueType) {
  public AddedFieldDefinition {
    if (path.segments().isEmpty()) {
      throw Failure.config(location, "\"path\" needs at least one key");
    }
  }

  /**
   * Sets the field unless the condition, which also sees {@code value} and {@code path}, is false.
   */
  public void addTo(Map<String, @Nullable Object> target, Template condition, Scope scope) {
    Object result = render(scope);
    if (!condition.source().isEmpty()) {
      List<String> keys = path.segments().stream().map(FieldPath.Segment::text).toList();
      if (!condition.test(scope.with("value", result).with("path", keys))) {
        return;
      }
    }
    if (!path.put(target, result)) {
      throw Failure.system(
          location, "cannot set " + path + ": a value on the way is not an object");
    }
  }

  private @Nullable Object render(Scope scope) {
    try {
      return valueType == null ? value.value(scope) : valueType.render(value, scope);
    } catch (TemplateException failed) {
      if (!failed.isTypeError()) {
        throw failed;
      }
      scope.warn(failed.getMessage() + "; " + path + " is null in such records");
      return null;
    }
  }
}
