package dev.headwater.records;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;

@Component("Keeps only the records for which a condition is true.")
record RecordFilter(
    @Field(value = "A record is kept when this is true.", orElse = "") Template condition)
    implements Filter.OneByOne {
  @Override
  public boolean keeps(Scope scope) {
    return condition.source().isEmpty() || condition.test(scope);
  }
}
