package dev.headwater.records;

import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A change made to every record. */
public interface Transformation {
  Transformation NONE = (records, context) -> records;

  /** Gives one record for each of these, in their order. */
  Records applyTo(Records records, Context context);

  /** Makes the changes one after another. */
  static Records applyAll(List<Transformation> changes, Records records, Context context) {
    Records changed = records;
    for (int i = 0; i < changes.size(); i++) {
      changed = changes.get(i).applyTo(changed, context);
      if (changes.get(i) instanceof MarkDeleted) {
        List<Transformation> later = changes.subList(i + 1, changes.size());
        return MarkDeleted.keptThrough(changed, marked -> applyAll(later, marked, context));
      }
    }
    return changed;
  }

  /** The same for one object, such as a schema's properties, which may be changed in place. */
  static Map<String, @Nullable Object> applyAll(
      List<Transformation> changes, Map<String, @Nullable Object> object, Context context) {
    return applyAll(changes, Records.of(List.of(object)), context).toList().get(0);
  }

  /** A transformation that takes one record at a time. */
  interface OneByOne extends Transformation {
    /** Changes the record in place. The scope has it bound as {@code record}. */
    void apply(Map<String, @Nullable Object> record, Scope scope);

    @Override
    default Records applyTo(Records records, Context context) {
      Scope scope = context.scope();
      return records.after(record -> apply(record, scope.with("record", record)));
    }
  }
}
