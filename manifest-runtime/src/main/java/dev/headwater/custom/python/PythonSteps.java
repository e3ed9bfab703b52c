package dev.headwater.custom.python;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Cancelled;
import dev.headwater.python.Callback;
import dev.headwater.python.Payload;
import dev.headwater.python.PythonObject;
import dev.headwater.python.Slices;
import dev.headwater.records.Filter;
import dev.headwater.records.Normalization;
import dev.headwater.records.Records;
import dev.headwater.records.Transformation;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records after consecutive steps in Python, which all take one crossing for each batch. */
final class PythonSteps implements Records {
  private static final String FILTER = "filter";

  private final Records input;
  private final List<Step> steps;
  private final Context context;

  /** The work is a method of {@code _Step} in {@code records.py}. */
  private record Step(
      PythonObject object, String work, @Nullable Supplier<Map<String, @Nullable Object>> schema) {
    Records after(Records records, Context context) {
      if (records instanceof PythonSteps before) {
        List<Step> all = new ArrayList<>(before.steps);
        all.add(this);
        return new PythonSteps(before.input, all, context);
      }
      return new PythonSteps(records, List.of(this), context);
    }

    Map<String, @Nullable Object> toValue() {
      Map<String, @Nullable Object> value = Values.objectOf("target", object.reference());
      value.put("work", work);
      value.put("schema", schema == null ? null : schema.get());
      return value;
    }
  }

  private PythonSteps(Records input, List<Step> steps, Context context) {
    this.input = input;
    this.steps = steps;
    this.context = context;
  }

  static Transformation transformation(PythonObject object) {
    return new Step(object, "transform", null)::after;
  }

  static Normalization normalization(PythonObject object) {
    return schema -> new Step(object, "normalize", schema)::after;
  }

  static Filter filter(PythonObject object) {
    return new Filter() {
      @Override
      public Records applyTo(Records records, Context context) {
        return new Step(object, FILTER, null).after(records, context);
      }

      @Override
      public boolean keepsStray(@Nullable Object value, Context context) {
        Map<String, @Nullable Object> arguments = argumentsIn(context);
        arguments.put("value", value);
        return Boolean.TRUE.equals(object.call(context, "records.keeps", arguments));
      }
    };
  }

  @Override
  public void forEach(Consumer<Map<String, @Nullable Object>> sink) throws IOException {
    // A filter may compare a page's records with each other, so it gets them all in one call.
    boolean whole = steps.stream().anyMatch(step -> step.work().equals(FILTER));
    try (Batches waiting = new Batches()) {
      try {
        input.forEach(
            record -> {
              waiting.add(record);
              if (!whole && waiting.isFull()) {
                shape(waiting, sink);
              }
            });
      } catch (Cancelled cancelled) {
        throw cancelled;
      } catch (IOException | RuntimeException stopped) {
        // The records before a fault or a limit leave, as they do where no step gathers them.
        shape(waiting, sink);
        throw stopped;
      }
      shape(waiting, sink);
    }
  }

  private void shape(Batches waiting, Consumer<Map<String, @Nullable Object>> sink) {
    if (waiting.isEmpty()) {
      return;
    }
    Batches.Sealed batches = waiting.seal();
    Payload first = batches.get(0);
    Map<String, @Nullable Object> arguments = argumentsIn(context);
    arguments.put("steps", steps.stream().map(Step::toValue).toList());
    arguments.put("next", first.value());
    Callback failed =
        (unused, step) ->
            Payload.of(
                steps
                    .get(((Number) requireNonNull(step.value())).intValue())
                    .object()
                    .call(context, "records.fail", Map.of()));
    PythonObject target = steps.get(0).object();
    Callback values =
        Batches.receiver(target, record -> sink.accept(requireNonNull(Values.asObject(record))));
    Map<String, Callback> callbacks = Map.of("batch", batches, "values", values, "failed", failed);
    values.answer(
        context,
        target.call(context, "records.shape", Payload.of(arguments, first.data()), callbacks));
  }

  private static Map<String, @Nullable Object> argumentsIn(Context context) {
    Object slice = context.scope().valueOf("stream_slice");
    return Values.objectOf("slice", slice instanceof Slice known ? Slices.toValue(known) : null);
  }
}
