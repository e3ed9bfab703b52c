package dev.headwater.tools.infer;

import dev.headwater.failure.Failure;
import dev.headwater.run.Doubt;
import dev.headwater.tools.report.Reports;
import dev.headwater.value.Values;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code infer} found. Scripts rely on the names of the components.
 *
 * @param written the files that were changed
 */
record InferReport(List<StreamReport> streams, List<String> written) {
  /**
   * One stream against its schema as that was before any change.
   *
   * @param omitted the fields that the records have and no schema can declare
   * @param failure why the read failed
   * @param problem why the schema could not be compared or changed
   */
  record StreamReport(
      String name,
      int records,
      List<ComparedField> fields,
      List<String> omitted,
      List<Doubt> doubts,
      @Nullable String failure,
      @Nullable String problem) {
    /** Widens the schema in the update's texts too, unless the read failed or gave nothing. */
    static StreamReport of(RecordSample sample, SchemaUpdate update) {
      List<ComparedField> fields = List.of();
      String problem = null;
      if (sample.failure() == null && !sample.records().isEmpty()) {
        try {
          fields = update.compare(sample.stream(), sample.records());
          update.widen(sample.stream(), sample.records());
        } catch (Failure refused) {
          problem = refused.getMessage();
        }
      }
      return new StreamReport(
          sample.stream(),
          sample.records().size(),
          fields,
          sample.records().stream().flatMap(record -> referencesIn(record, "")).distinct().toList(),
          sample.doubts(),
          sample.failure(),
          problem);
    }

    private static Stream<String> referencesIn(@Nullable Object value, String prefix) {
      if (value instanceof List<?> items) {
        return items.stream().flatMap(item -> referencesIn(item, prefix));
      }
      return Values.objectOrEmpty(value).entrySet().stream()
          .flatMap(
              member ->
                  member.getKey().equals(SchemaInference.REFERENCE)
                      ? Stream.of(prefix + member.getKey())
                      : referencesIn(member.getValue(), prefix + member.getKey() + "."));
    }

    private List<ComparedField> differences() {
      return fields.stream().filter(ComparedField::differs).toList();
    }

    private String verdict() {
      String read = records + (records == 1 ? " record" : " records");
      int count = differences().size();
      if (failure != null) {
        return "the read failed: " + failure;
      } else if (problem != null) {
        return "left as it is: " + problem;
      } else if (records == 0) {
        return "there are no records to compare with";
      }
      return count == 0
          ? "the schema fits " + read
          : "%d %s in %s".formatted(count, count == 1 ? "field differs" : "fields differ", read);
    }
  }

  /** Whether every stream was read, and no difference is left. */
  boolean isSettled(boolean wrote) {
    return streams.stream()
        .allMatch(
            stream ->
                stream.failure() == null
                    && (stream.differences().isEmpty() || (wrote && stream.problem() == null)));
  }

  String text(boolean wrote) {
    StringBuilder text = new StringBuilder();
    for (StreamReport stream : streams) {
      text.append(stream.name()).append(": ").append(stream.verdict()).append('\n');
      stream.differences().forEach(field -> text.append(line(field)));
      for (String path : stream.omitted()) {
        text.append(
            "  ! %s: left out, since a manifest reads that name as a reference\n".formatted(path));
      }
      text.append(Reports.warnings(stream.doubts()));
    }
    written.forEach(file -> text.append("Updated ").append(file).append('\n'));
    if (!wrote && streams.stream().anyMatch(stream -> !stream.differences().isEmpty())) {
      text.append("Run again with --write to update the schemas.\n");
    }
    return text.toString();
  }

  private static String line(ComparedField field) {
    String path = field.path().isEmpty() ? "the record" : field.path();
    return field.reason() == null
        ? "  + %s: %s\n".formatted(path, field.seen())
        : "  ~ %s: %s\n".formatted(path, field.reason());
  }
}
