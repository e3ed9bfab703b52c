package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.YamlWriter.object;
import static java.util.Objects.requireNonNull;

import dev.headwater.time.DatetimeFormat;
import dev.headwater.tools.infer.DatetimeFormats;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proposes how to read only what is new, the likeliest way first. */
final class Cursors {
  private static final String CHANGED = ".*(updat|modif|chang|edit).*";
  private static final String SINCE =
      "(?!.*(id|page)$)(since|from|start|after|min|begin).*|.*(since|after|from|gte?|min|start)";
  private static final String UNTIL =
      "(until|to|end|before|max).*|.*(until|before|to|lte?|max|end)";
  private static final List<String> RFC_3339 =
      List.of("%Y-%m-%dT%H:%M:%S%z", "%Y-%m-%dT%H:%M:%S.%f%z");
  private static final String EARLIEST = "2000-01-01T00:00:00Z";

  private final EndpointFacts facts;

  private Cursors(EndpointFacts facts) {
    this.facts = facts;
  }

  /**
   * Makes the proposals.
   *
   * @param parameter the one that the user says takes the cursor
   */
  static List<Candidate> propose(EndpointFacts facts, @Nullable String parameter) {
    return new Cursors(facts).all(parameter);
  }

  private List<Candidate> all(@Nullable String named) {
    String known = named != null ? named : timeParameter(SINCE);
    List<Candidate> likely = new ArrayList<>();
    List<Candidate> others = new ArrayList<>();
    DatetimeFormats.byField(facts.records())
        .forEach(
            (field, formats) -> {
              boolean changes = EndpointFacts.normalized(field).matches(CHANGED);
              if (!changes
                  && formats.get(0).matches("%m?s")
                  && !EndpointFacts.normalized(field)
                      .matches(".*(at|time|date|stamp|created|ts)")) {
                return;
              }
              String seen =
                  field
                      + " is a time like "
                      + formats.get(0)
                      + (changes
                          ? ", and its name says that it marks changes. "
                          : ". It may not move when a record changes. ");
              // A filter on one time with a cursor on another would skip records.
              boolean fits =
                  known != null
                      && (named != null
                          || stemOf(known).isEmpty()
                          || stemOf(known).equals(stemOf(field)));
              Candidate filtered =
                  new Candidate(
                      field + ":client",
                      "Keep only records with a newer " + field,
                      seen + "Every read fetches all pages, so this works with any API.",
                      effect(field, formats, null));
              String parameter =
                  fits
                      ? requireNonNull(known)
                      : field.replaceFirst("(?i)_?(at|on|date|time)$", "") + "_since";
              Candidate asked =
                  new Candidate(
                      field + ":server",
                      "Ask for records by " + field + " with " + parameter,
                      seen
                          + (!fits
                              ? "The parameter's name is a guess; check the API's documentation."
                              : named != null
                                  ? "You named the parameter."
                                  : "The request takes a time in " + parameter + "."),
                      effect(field, formats, parameter));
              boolean first = changes || (fits && !stemOf(parameter).isEmpty());
              (first ? likely : others)
                  .addAll(
                      fits && first ? 0 : (first ? likely : others).size(),
                      fits ? List.of(asked, filtered) : List.of(filtered, asked));
            });
    likely.add(
        Candidate.none(
            "Read everything each time",
            likely.isEmpty()
                ? "No field looks like the time of a record's last change."
                : "Misses nothing, but is the slowest."));
    likely.addAll(others);
    return likely;
  }

  private BiConsumer<ManifestDraft, StreamDraft> effect(
      String field, List<String> seen, @Nullable String parameter) {
    // One record, or a description, does not show whether other times have a fraction or an offset.
    List<String> formats =
        facts.records().size() == 1 && seen.get(0).matches(".*T.*(Z|%z)")
            ? Stream.concat(seen.stream(), RFC_3339.stream()).distinct().toList()
            : seen;
    return (manifest, stream) -> {
      String example = parameter == null ? "" : facts.parameters().getOrDefault(parameter, "");
      DatetimeFormat sent = DatetimeFormats.of(example);
      String format = sent == null ? formats.get(0) : sent.pattern();
      String start =
          sent == null
              ? EARLIEST
              : sent.parse(example).toInstant().truncatedTo(ChronoUnit.SECONDS).toString();
      String until = parameter == null ? null : timeParameter(UNTIL);
      stream.cursor =
          new YamlWriter.Commented(
              parameter == null
                  ? "Fetches everything, and keeps what is newer than the saved cursor."
                  : "Resumes from the newest " + field + " that was read.",
              object(
                  "type",
                  "DatetimeBasedCursor",
                  "cursor_field",
                  YamlWriter.literal(field),
                  "datetime_format",
                  format,
                  "cursor_datetime_formats",
                  formats.equals(List.of(format)) ? null : formats,
                  "start_datetime",
                  manifest.startDate(start),
                  "start_time_option",
                  parameter == null ? null : stream.takeOver(parameter),
                  "end_time_option",
                  until == null || until.equals(parameter) ? null : stream.takeOver(until),
                  "is_client_side_incremental",
                  parameter == null ? true : null));
    };
  }

  private @Nullable String timeParameter(String pattern) {
    return facts.parameters().keySet().stream()
        .filter(
            name ->
                EndpointFacts.normalized(name).matches(pattern)
                    && DatetimeFormats.of(facts.parameters().get(name)) != null)
        .min(Comparator.comparing(name -> !EndpointFacts.normalized(name).matches(CHANGED)))
        .orElse(null);
  }

  /** Which of a record's times a name speaks of, if it says. */
  private static String stemOf(String name) {
    return EndpointFacts.normalized(name).matches(CHANGED)
        ? "changed"
        : EndpointFacts.normalized(name).contains("creat") ? "created" : "";
  }
}
