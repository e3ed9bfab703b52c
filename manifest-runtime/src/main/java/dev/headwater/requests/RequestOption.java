package dev.headwater.requests;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplatePath;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named place in a request. */
@Component("Puts a value into the request's query, headers or body.")
public record RequestOption(
    Location location,
    @Field("Which part of the request takes the value.") InjectInto injectInto,
    @Field("The name to send it under.") @Nullable Template fieldName,
    @Field(value = "The keys that lead to it in a nested JSON body.", orElse = "[]")
        TemplatePath fieldPath)
    implements Injection {
  public RequestOption {
    if ((fieldName == null || fieldName.source().isEmpty()) && fieldPath.isEmpty()) {
      throw Failure.config(location, "RequestOption needs \"field_name\" or \"field_path\"");
    }
    if (!fieldPath.isEmpty() && injectInto != InjectInto.BODY_JSON) {
      String cure = fieldName == null ? "use \"field_name\"" : "remove it";
      throw Failure.config(location, "\"field_path\" works only with body_json; " + cure);
    }
  }

  @Override
  public void inject(RequestParts parts, @Nullable Object value, Scope scope) {
    List<String> keys =
        fieldPath.isEmpty()
            ? List.of(requireNonNull(fieldName).text(scope))
            : fieldPath.keys(scope);
    Object nested = value;
    for (int i = keys.size() - 1; i > 0; i--) {
      nested = Values.objectOf(keys.get(i), nested);
    }
    parts.add(injectInto, keys.get(0), nested, location);
  }
}
