package dev.headwater.records;

import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.template.Scope;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Puts the top-level keys of each record in lower case.")
record KeysToLower(Location location) implements Transformation.OneByOne {
  @Override
  public void apply(Map<String, @Nullable Object> record, Scope scope) {
    KeyRenaming.rename(record, key -> key.toLowerCase(Locale.ROOT), false, location, scope);
  }
}
