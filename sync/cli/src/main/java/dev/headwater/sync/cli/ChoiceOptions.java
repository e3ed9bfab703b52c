package dev.headwater.sync.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Failure;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.StreamChoice;
import dev.headwater.sync.catalog.TableOptions;
import dev.headwater.sync.connection.Choices;
import dev.headwater.time.ShortDurations;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that choose for streams and tables. Each holds for all streams unless it names one. */
final class ChoiceOptions {
  private static final String ALL = "";

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec spec;

  @Option(
      names = "--mode",
      paramLabel = "[STREAM:]MODE",
      description = "overwrite, full_append, append or deduplicate.")
  private List<String> modes = List.of();

  @Option(
      names = "--key",
      paramLabel = "[STREAM:]FIELD",
      description = "A field that identifies a record. May be repeated.")
  private List<String> keys = List.of();

  @Option(
      names = "--cursor",
      paramLabel = "[STREAM:]FIELD",
      description = "The field that orders a record's versions.")
  private List<String> cursors = List.of();

  @Option(
      names = "--exclude",
      paramLabel = "[STREAM:]FIELD",
      description = "Never write this field. May be repeated.")
  private List<String> excluded = List.of();

  @Option(
      names = "--hash",
      paramLabel = "[STREAM:]FIELD",
      description = "Write this field only as a keyed hash. May be repeated.")
  private List<String> hashed = List.of();

  @Option(
      names = "--hash-key-env",
      paramLabel = "VAR",
      description = "The variable that holds that key. By default HEADWATER_HASH_KEY.")
  private @Nullable String hashKeyVariable;

  @Option(
      names = "--nested",
      paramLabel = "[STREAM:]HOW",
      description = "Keep objects and lists as json, or make columns or tables of them.")
  private List<String> nested = List.of();

  @Option(
      names = "--names",
      paramLabel = "[STREAM:]HOW",
      description = "Name tables and columns as the source does, or in snake_case.")
  private List<String> names = List.of();

  @Option(
      names = "--infer-columns",
      arity = "0..1",
      fallbackValue = "*",
      converter = StreamOrAll.class,
      paramLabel = "STREAM",
      description = "Make columns of the fields that the schema lacks.")
  private List<String> inferred = List.of();

  @Option(
      names = "--numbers",
      paramLabel = "[STREAM:]TYPE",
      description = "Store numbers as decimal or double.")
  private List<String> numbers = List.of();

  @Option(
      names = "--double",
      paramLabel = "[STREAM:]FIELD",
      description = "Store this field as a DOUBLE. May be repeated.")
  private List<String> doubles = List.of();

  @Option(
      names = "--no-history",
      arity = "0..1",
      fallbackValue = "*",
      converter = StreamOrAll.class,
      paramLabel = "STREAM",
      description = "Keep no table of the rows' versions.")
  private List<String> withoutHistory = List.of();

  @Option(
      names = "--expire-raw",
      paramLabel = "[STREAM:]AGE",
      description = "Remove raw rows at an age such as 30d.")
  private List<String> rawAges = List.of();

  @Option(
      names = "--expire-history",
      paramLabel = "[STREAM:]AGE",
      description = "Remove superseded versions at an age such as 365d.")
  private List<String> historyAges = List.of();

  /** picocli takes an empty fallback for none, so a star stands in for it. */
  static final class StreamOrAll implements ITypeConverter<String> {
    @Override
    public String convert(String given) {
      return given.equals("*") ? ALL : given;
    }
  }

  Choices read(Map<String, String> environment) {
    Map<String, StreamChoice> streams = new HashMap<>();
    List<String> given =
        Stream.of(
                modes,
                keys,
                cursors,
                excluded,
                hashed,
                nested,
                names,
                numbers,
                doubles,
                rawAges,
                historyAges)
            .flatMap(List::stream)
            .toList();
    // An unset shell variable must not pass for a field that is hidden.
    if (given.stream().anyMatch(value -> value.isBlank() || value.endsWith(":"))) {
      throw new ParameterException(
          requireNonNull(spec).commandLine(),
          "a choice for a stream or a table has an empty value");
    }
    Stream.concat(
            given.stream().map(ChoiceOptions::streamOf),
            Stream.concat(inferred.stream(), withoutHistory.stream()))
        .filter(stream -> !stream.equals(ALL))
        .forEach(stream -> streams.put(stream, choiceFor(stream)));
    String key =
        environment.get(hashKeyVariable == null ? Choices.HASH_KEY_VARIABLE : hashKeyVariable);
    if (key == null && hashKeyVariable != null) {
      // What stands where the name should may be the key itself.
      throw Failure.config(null, "--hash-key-env: that environment variable is not set");
    }
    return new Choices(choiceFor(ALL), streams, false, key);
  }

  private StreamChoice choiceFor(String stream) {
    return new StreamChoice(
        constant("--mode", last(modes, stream), Mode.values()),
        all(keys, stream),
        last(cursors, stream),
        all(excluded, stream),
        all(hashed, stream),
        constant("--nested", last(nested, stream), TableOptions.Nested.values()),
        constant("--names", last(names, stream), TableOptions.Names.values()),
        inferred.contains(stream) ? true : null,
        constant("--numbers", last(numbers, stream), TableOptions.Numbers.values()),
        all(doubles, stream),
        withoutHistory.contains(stream) ? false : null,
        age("--expire-raw", last(rawAges, stream)),
        age("--expire-history", last(historyAges, stream)));
  }

  private static String streamOf(String given) {
    return given.substring(0, Math.max(0, given.indexOf(':')));
  }

  private static @Nullable List<String> all(List<String> given, String stream) {
    List<String> values =
        given.stream()
            .filter(value -> streamOf(value).equals(stream))
            .flatMap(value -> Stream.of(value.substring(value.indexOf(':') + 1).split(",", -1)))
            .map(String::strip)
            .toList();
    return values.isEmpty() ? null : values;
  }

  private static @Nullable String last(List<String> given, String stream) {
    List<String> values = all(given, stream);
    return values == null ? null : values.get(values.size() - 1);
  }

  private <T extends Enum<T>> @Nullable T constant(String flag, @Nullable String text, T[] all) {
    if (text == null) {
      return null;
    }
    return Arrays.stream(all)
        .filter(constant -> RunText.word(constant).equals(text))
        .findFirst()
        .orElseThrow(
            () ->
                misuse(
                    flag,
                    "one of " + Arrays.stream(all).map(RunText::word).collect(joining(", ")),
                    text));
  }

  private @Nullable Duration age(String flag, @Nullable String text) {
    Duration age = text == null ? null : ShortDurations.parse(text);
    if (text != null && age == null) {
      throw misuse(flag, "an age such as 12h or 30d", text);
    }
    return age;
  }

  private ParameterException misuse(String flag, String wanted, String given) {
    return new ParameterException(
        requireNonNull(spec).commandLine(),
        "%s takes %s, not \"%s\"".formatted(flag, wanted, given));
  }
}
