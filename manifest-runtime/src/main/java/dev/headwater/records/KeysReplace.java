package dev.headwater.records;

import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Replaces text in the keys of each record, nested ones too.")
record KeysReplace(
    Location location,
    @Field("The text to find.") Template old,
    @Field(name = "new", value = "The text to put in its place.") Template replacement)
    implements Transformation.OneByOne {
  @Override
  public void apply(Map<String, @Nullable Object> record, Scope scope) {
    String from = old.text(scope);
    String to = replacement.text(scope);
    KeyRenaming.rename(record, key -> key.replace(from, to), true, location, scope);
  }
}
