package dev.headwater.records;

import dev.headwater.run.Context;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Turns extracted values into finished records, or drops them. */
public final class RecordPipeline {
  private final Extractor extractor;
  private final @Nullable Filter filter;
  private final List<Transformation> transformations;
  private final boolean transformFirst;
  private final Transformation normalization;
  private final NonFiniteWarning nonFinite;

  RecordPipeline(
      RecordSelector selector,
      List<Transformation> transformations,
      Supplier<Map<String, @Nullable Object>> schema,
      boolean clientSide) {
    this.extractor = selector.extractor();
    this.filter = selector.recordFilter();
    this.transformations = transformations;
    this.transformFirst =
        Objects.requireNonNullElse(selector.transformBeforeFiltering(), clientSide);
    this.normalization = selector.schemaNormalization().open(schema);
    this.nonFinite = new NonFiniteWarning(extractor.location());
  }

  /**
   * Takes the values that were extracted from a page, or from a job's downloads.
   *
   * @param inRange the cursor's own filter, if it applies here
   */
  public Records shape(
      IOConsumer<Consumer<@Nullable Object>> extraction,
      Context sliced,
      @Nullable Predicate<Map<String, @Nullable Object>> inRange) {
    Context context = sliced.with("next_page_token", null);
    Records records = sink -> extraction.accept(value -> passIfObject(value, context, sink));
    if (transformFirst) {
      records = Transformation.applyAll(transformations, records, context);
    }
    if (inRange != null) {
      records = records.where(inRange);
    }
    if (filter != null) {
      records = filter.applyTo(records, context);
    }
    if (!transformFirst) {
      records = Transformation.applyAll(transformations, records, context);
    }
    return normalization
        .applyTo(records, context)
        .after(record -> nonFinite.check(record, context.scope()));
  }

  private void passIfObject(
      @Nullable Object extracted, Context context, Consumer<Map<String, @Nullable Object>> sink) {
    Map<String, @Nullable Object> record = Values.asObject(extracted);
    if (record != null) {
      sink.accept(record);
    } else if (filter == null || filter.keepsStray(extracted, context)) {
      throw extractor.refuse(extracted);
    }
  }
}
