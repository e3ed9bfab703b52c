package dev.headwater.records;

import dev.headwater.decoding.DecodedResponse;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplatePath;
import dev.headwater.template.Scope;
import dev.headwater.value.FieldPath;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

@Component("Takes the records at a path of keys in the response.")
public record DpathExtractor(
    @Override Location location,
    @Field(
            "The keys that lead to the records; * matches every key or item. Empty for the whole response.")
        TemplatePath fieldPath,
    @Field("Replaces each record with the items of a list inside it.")
        @Nullable RecordExpander recordExpander)
    implements Extractor {

  @Override
  public FieldPath recordPath(Scope scope) {
    return fieldPath.resolve(scope);
  }

  @Override
  public boolean expands() {
    return recordExpander != null;
  }

  @Override
  public void extract(DecodedResponse source, Consumer<@Nullable Object> sink) throws IOException {
    Scope scope = source.scope();
    FieldPath path = fieldPath.resolve(scope);
    long[] found = {0};
    source.select(
        path,
        record -> {
          found[0]++;
          if (recordExpander == null) {
            sink.accept(record);
          } else {
            recordExpander.expand(record, scope, sink);
          }
        });
    if (found[0] == 0 && path.segments().stream().anyMatch(FieldPath.Segment::indexOnly)) {
      scope.warn(
          location
              + ": nothing was found at "
              + path
              + ", where a number is a list index; for a key, write \"'2025'\"");
    }
  }
}
