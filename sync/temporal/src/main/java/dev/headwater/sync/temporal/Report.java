package dev.headwater.sync.temporal;

import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.report.RunLines;
import dev.headwater.sync.tokens.Seal;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a worker tells Temporal of a sync. Any text of a sync may quote a record, so none is
 * sent in the clear. Histories keep it, so it may only gain fields.
 *
 * @param file a short digest of the worker's copy of the connection's file
 * @param state the last progress or the result as a JSON line, with only codes, names and figures
 * @param skipped how many messages came before those in {@code sealed}
 * @param sealed the last messages and the state with their texts, if the worker has a key
 */
public record Report(
    String worker, String file, String state, int skipped, @Nullable String sealed) {
  static final String KEY_VARIABLE = "HEADWATER_REPORT_KEY";

  private static final String OWNER = "report";

  static Report of(
      String worker,
      String file,
      RunLine state,
      int skipped,
      List<RunLine.Message> messages,
      @Nullable Seal seal) {
    String sealed = null;
    if (seal != null) {
      RunLine shortened = reworded(state, (what, text) -> cut(text));
      sealed =
          seal.close(
              Stream.concat(messages.stream(), Stream.of(shortened))
                  .map(RunLines::write)
                  .collect(Collectors.joining("\n")),
              OWNER);
    }
    String where = "; the output of the worker " + worker + " says more";
    RunLine plain = reworded(state, (what, text) -> what.isEmpty() ? "" : what + where);
    return new Report(worker, file, RunLines.write(plain), skipped, sealed);
  }

  /** The messages and then the state. Empty without the worker's key. */
  Optional<List<RunLine>> open(@Nullable Seal seal) {
    return seal == null || sealed == null
        ? Optional.empty()
        : seal.open(sealed, OWNER)
            .map(text -> text.lines().flatMap(line -> RunLines.read(line).stream()).toList());
  }

  /** Tells two copies of a file apart, and is too short to confirm a guess at a secret in it. */
  static String digestOf(ConnectionDocument document) {
    return Integer.toHexString(document.content().toString().hashCode() & 0xffff);
  }

  static String cut(String text) {
    return text.length() <= 1000 ? text : text.substring(0, 1000) + "...";
  }

  private interface Wording {
    String of(String what, String text);
  }

  /** It names each field, so that one which a line gains later is not sent unseen. */
  private static RunLine reworded(RunLine state, Wording wording) {
    if (state instanceof RunLine.Progress progress) {
      return new RunLine.Progress(
          progress.streams().stream()
              .map(
                  moving ->
                      new RunLine.Moving(
                          moving.stream(),
                          moving.status(),
                          wording.of("", moving.activity()),
                          moving.read(),
                          moving.expected(),
                          moving.committed(),
                          moving.bytes()))
              .toList());
    }
    RunLine.Result result = (RunLine.Result) state;
    return new RunLine.Result(
        result.connection(),
        result.run(),
        result.kind(),
        result.status(),
        result.retryable(),
        result.startedAt(),
        result.endedAt(),
        few(
            result.errors(),
            error ->
                new RunLine.Message(
                    error.level(),
                    error.code(),
                    error.stream(),
                    wording.of("the sync failed with " + error.code(), error.text()))),
        result.streams(),
        few(
            result.doubts(),
            doubt ->
                new RunLine.Doubt(
                    doubt.stream(), doubt.code(), wording.of(doubt.code(), doubt.text()))),
        few(
            result.flags(),
            flag ->
                new RunLine.Flag(flag.stream(), wording.of("a figure stands out", flag.text()))),
        few(
            result.schemaChanges(),
            change ->
                new RunLine.SchemaChange(
                    change.stream(),
                    few(change.changes(), text -> wording.of("its schema changed", text)))),
        result.backlog());
  }

  /** Many are alike without their texts, and Temporal refuses a payload of 2 MB. */
  private static <T> List<T> few(List<T> items, UnaryOperator<T> reword) {
    return items.stream().map(reword).distinct().limit(100).toList();
  }
}
