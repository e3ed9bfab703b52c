package dev.headwater.streams;

import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes the records of a slice. It may throw to stop the slice, which then stays unfinished. */
public interface RecordSink {
  void accept(Map<String, @Nullable Object> record);

  /** Comes before each page is requested. */
  default void beforeRequest() {}

  /** Whether no limit stops it before the last page, so that no request can be in vain. */
  default boolean takesEveryPage() {
    return false;
  }

  /** Asked between pages. After it has said yes, it counts anew. */
  default boolean isCheckpointDue() {
    return false;
  }

  /** Takes the number of records that the API says the slice has. */
  default void expect(long records) {}

  /** This sink, with each record replaced on its way in. Null drops the record. */
  default RecordSink mapping(
      Function<Map<String, @Nullable Object>, @Nullable Map<String, @Nullable Object>> change) {
    RecordSink target = this;
    return new RecordSink() {
      @Override
      public void accept(Map<String, @Nullable Object> record) {
        Map<String, @Nullable Object> changed = change.apply(record);
        if (changed != null) {
          target.accept(changed);
        }
      }

      @Override
      public void beforeRequest() {
        target.beforeRequest();
      }

      @Override
      public boolean isCheckpointDue() {
        return target.isCheckpointDue();
      }

      @Override
      public void expect(long records) {
        target.expect(records);
      }
    };
  }
}
