package dev.headwater.sync.catalog;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a user chose for one stream, or for all. Null leaves a choice open. */
public record StreamChoice(
    @JsonPropertyDescription("How the stream is read, and what becomes of its earlier rows.")
        @Nullable Mode mode,
    @JsonPropertyDescription("The fields that identify a record.") @Nullable List<String> key,
    @JsonPropertyDescription("The field that orders a record's versions.") @Nullable String cursor,
    @JsonPropertyDescription("Fields that are never written.") @Nullable List<String> exclude,
    @JsonPropertyDescription("Fields that are written only as a keyed hash.")
        @Nullable List<String> hash,
    @JsonPropertyDescription("What objects and lists become.") TableOptions.@Nullable Nested nested,
    @JsonPropertyDescription("How tables and columns are named.")
        TableOptions.@Nullable Names names,
    @JsonPropertyDescription("Whether fields that the schema lacks become columns.")
        @Nullable Boolean inferColumns,
    @JsonPropertyDescription("The type of the columns whose schema says number.")
        TableOptions.@Nullable Numbers numbers,
    @JsonPropertyDescription("Fields whose columns are DOUBLE.") @Nullable List<String> doubles,
    @JsonPropertyDescription("Whether a deduplicated stream has a table of its rows' versions.")
        @Nullable Boolean history,
    @JsonPropertyDescription("How long raw rows are kept.") @Nullable Duration expireRaw,
    @JsonPropertyDescription("How long superseded versions are kept.")
        @Nullable Duration expireHistory) {
  public static final StreamChoice NONE =
      new StreamChoice(
          null, null, null, null, null, null, null, null, null, null, null, null, null);

  /**
   * These choices, completed by more general ones. Lists of fields add up, so that naming one more
   * private field never lets another through.
   */
  public StreamChoice over(StreamChoice general) {
    return new StreamChoice(
        either(mode, general.mode),
        either(key, general.key),
        either(cursor, general.cursor),
        both(exclude, general.exclude),
        both(hash, general.hash),
        either(nested, general.nested),
        either(names, general.names),
        either(inferColumns, general.inferColumns),
        either(numbers, general.numbers),
        both(doubles, general.doubles),
        either(history, general.history),
        either(expireRaw, general.expireRaw),
        either(expireHistory, general.expireHistory));
  }

  /** The choices about tables, with the default for each that is open. */
  public TableOptions tables() {
    TableOptions usual = TableOptions.DEFAULT;
    return new TableOptions(
        requireNonNullElse(exclude, usual.exclude()),
        requireNonNullElse(hash, usual.hash()),
        requireNonNullElse(nested, usual.nested()),
        requireNonNullElse(names, usual.names()),
        requireNonNullElse(inferColumns, usual.inferColumns()),
        requireNonNullElse(numbers, usual.numbers()),
        requireNonNullElse(doubles, usual.doubles()),
        requireNonNullElse(history, usual.history()),
        expireRaw,
        expireHistory);
  }

  private static <T> @Nullable T either(@Nullable T own, @Nullable T general) {
    return own == null ? general : own;
  }

  private static @Nullable List<String> both(
      @Nullable List<String> own, @Nullable List<String> general) {
    return own == null || general == null
        ? either(own, general)
        : Stream.concat(general.stream(), own.stream()).distinct().toList();
  }
}
