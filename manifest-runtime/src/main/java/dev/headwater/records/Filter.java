package dev.headwater.records;

import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import org.jspecify.annotations.Nullable;

/** Chooses among records. */
public interface Filter {
  Records applyTo(Records records, Context context);

  /** Judges what was extracted in place of a record, which is no fault if it is dropped. */
  boolean keepsStray(@Nullable Object value, Context context);

  /** A filter that takes one record at a time. */
  interface OneByOne extends Filter {
    /** The scope has the record bound already. */
    boolean keeps(Scope scope);

    @Override
    default Records applyTo(Records records, Context context) {
      Scope scope = context.scope();
      return records.where(record -> keeps(scope.with("record", record)));
    }

    @Override
    default boolean keepsStray(@Nullable Object value, Context context) {
      return keeps(context.scope().with("record", value));
    }
  }
}
