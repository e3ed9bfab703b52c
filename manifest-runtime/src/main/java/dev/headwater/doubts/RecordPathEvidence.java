package dev.headwater.doubts;

import dev.headwater.decoding.BodyFormat;
import dev.headwater.http.Response;
import dev.headwater.run.Context;
import dev.headwater.run.Doubt.Code;
import dev.headwater.run.Doubts;
import dev.headwater.run.Doubts.Grounds;
import dev.headwater.run.Remedy;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Weighs whether a stream's record path leads to its records. */
record RecordPathEvidence(
    ExpectedResponse expected, List<String> path, boolean firstRead, Context context) {
  private static final List<String> FIELD =
      List.of("retriever", "record_selector", "extractor", "field_path");

  void afterRecords(Response response, long found) {
    Doubts.Suspicions strong = context.run().doubts().strong();
    Doubts.Suspicions weak = context.run().doubts().weak();
    if (found > 0) {
      refute(strong, Code.NOTHING_AT_PATH);
      refute(weak, Code.NOTHING_AT_PATH);
      // Only the first response is searched, since that takes a second pass.
      if (!isDecided(weak, Code.RECORDS_WRAPPED)
          && !weak.holds(context.origin(), Code.RECORDS_WRAPPED, expected.extractor())) {
        weigh(weak, Code.RECORDS_WRAPPED, found == 1 ? wrapped(response) : Optional.empty());
      }
    } else if (!path.isEmpty() && expected.requiresPath()) {
      if (!isDecided(strong, Code.NOTHING_AT_PATH)) {
        weigh(strong, Code.NOTHING_AT_PATH, misplaced(response).or(() -> absent(response)));
      }
      if (!isDecided(weak, Code.NOTHING_AT_PATH)) {
        weigh(weak, Code.NOTHING_AT_PATH, emptyBesideList(response));
      }
    } else if (!path.isEmpty()) {
      strong.suspect(
          context.origin(), Code.NOTHING_AT_PATH, expected.extractor(), () -> misplaced(response));
      if (!isDecided(weak, Code.NOTHING_AT_PATH)) {
        weigh(weak, Code.NOTHING_AT_PATH, absent(response).or(() -> emptyBesideList(response)));
      }
    }
  }

  /** A response that does not show a sign refutes it. */
  private void weigh(Doubts.Suspicions suspicions, Code code, Optional<Grounds> grounds) {
    if (grounds.isPresent()) {
      suspicions.suspect(context.origin(), code, expected.extractor(), () -> grounds);
    } else {
      refute(suspicions, code);
    }
  }

  private boolean isDecided(Doubts.Suspicions suspicions, Code code) {
    return !suspicions.isOpen(context.origin(), code, expected.extractor());
  }

  private void refute(Doubts.Suspicions suspicions, Code code) {
    suspicions.refute(context.origin(), code, expected.extractor());
  }

  private Optional<Grounds> misplaced(Response response) {
    return MisplacedRecords.find(sketchOf(response), path)
        .map(
            elsewhere ->
                moveTo(
                    elsewhere,
                    "nothing lies at %s, but the answer to %s %s"
                        .formatted(
                            path,
                            SliceEvidence.nameOf(response),
                            elsewhere.isEmpty()
                                ? "is itself a list of objects"
                                : "has a list of objects at " + elsewhere)));
  }

  private Optional<Grounds> absent(Response response) {
    Object sketch = sketchOf(response);
    if (!MisplacedRecords.lacksPath(sketch, path)) {
      return Optional.empty();
    }
    String evidence =
        "the answer to %s has nothing at the record path %s"
            .formatted(SliceEvidence.nameOf(response), path);
    List<String> empty = MisplacedRecords.findEmpty(sketch).orElse(null);
    if (empty == null) {
      if (leavesOutEmptyList(Values.objectOrEmpty(sketch))) {
        return Optional.empty();
      }
      return Optional.of(
          new Grounds(
              evidence,
              "check the path against the response, unless the API leaves out an empty list"));
    }
    String instead = empty.isEmpty() ? "is itself an empty list" : "has an empty list at " + empty;
    return Optional.of(moveTo(empty, evidence + ", but " + instead));
  }

  /** Some APIs do so. It is likely if they count zero, or if a read from a state finds nothing. */
  private boolean leavesOutEmptyList(Map<String, @Nullable Object> answer) {
    return (!firstRead || MisplacedRecords.countsZero(answer))
        && !expected.hasKey(answer)
        && answer.values().stream().allMatch(value -> Values.listOrEmpty(value).isEmpty());
  }

  private Optional<Grounds> wrapped(Response response) {
    if (expected.format() != BodyFormat.JSON || expected.expands() || path.contains("*")) {
      return Optional.empty();
    }
    Object sketch = sketchOf(response);
    Map<String, @Nullable Object> record = Values.objectOrEmpty(FieldPath.of(path).first(sketch));
    return envelopes()
        .listInside(record)
        .map(inside -> Stream.concat(path.stream(), inside.stream()).toList())
        .or(
            () ->
                path.isEmpty() ? Optional.empty() : envelopes().listBesideMetadata(sketch, record))
        .map(
            list ->
                moveTo(
                    list,
                    "the answer to %s is read as one record, but it has a list of objects at %s"
                        .formatted(SliceEvidence.nameOf(response), list)));
  }

  private Optional<Grounds> emptyBesideList(Response response) {
    if (expected.format() != BodyFormat.JSON || expected.expands()) {
      return Optional.empty();
    }
    return envelopes()
        .listBesideEmpty(sketchOf(response), firstRead)
        .map(
            list ->
                moveTo(
                    list,
                    "the record path %s gives no records, but the answer to %s has a list of objects at %s"
                        .formatted(path, SliceEvidence.nameOf(response), list)));
  }

  private Envelopes envelopes() {
    return new Envelopes(expected, path, context.origin().reading());
  }

  private Grounds moveTo(List<String> other, String evidence) {
    // Each key of a path is a template, and the API's text must not become one.
    boolean settable = expected.isFieldPath() && other.stream().noneMatch(key -> key.contains("{"));
    String title =
        other.isEmpty() ? "Use the whole response" : "Set the path to " + String.join(".", other);
    return new Grounds(
        evidence,
        "if those are the records, change the record path to " + other,
        settable ? new Remedy(title, FIELD, other) : null);
  }

  private @Nullable Object sketchOf(Response response) {
    return AbridgedBody.of(response.body(), expected);
  }
}
