package dev.headwater.streams;

import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the records of a slice. It may throw to stop the slice, which then stays unfinished. */
public interface RecordSink {
  void accept(Map<String, @Nullable Object> record);

  /** Comes before each page is requested. */
  default void beforeRequest() {}

  /** Whether it may want fewer than all of the slice's records. */
  default boolean isLimited() {
    return true;
  }

  /** Asked between pages. After it has said yes, it counts anew. */
  default boolean isCheckpointDue() {
    return false;
  }

  /** Takes the number of records that the API says the slice has. */
  default void expect(long records) {}

  /** This sink, with its records led through a step that passes them on itself. */
  default RecordSink through(Consumer<Map<String, @Nullable Object>> step) {
    RecordSink target = this;
    return new RecordSink() {
      @Override
      public void accept(Map<String, @Nullable Object> record) {
        step.accept(record);
      }

      @Override
      public boolean isLimited() {
        return target.isLimited();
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
