package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.EndpointFacts.isNamed;
import static dev.headwater.tools.draft.YamlObject.ofType;

import dev.headwater.time.DatetimeFormat;
import dev.headwater.tools.draft.YamlWriter.Commented;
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
  private static final String TIME = ".*(at|time|date|stamp|created|ts)";
  private static final String SINCE =
      "(?!.*(id|page)$)(since|from|start|after|min|begin).*|.*(since|after|from|gte?|min|start)";
  private static final String UNTIL =
      "(until|to|end|before|max).*|.*(until|before|to|lte?|max|end)";
  private static final List<String> RFC_3339 =
      List.of("%Y-%m-%dT%H:%M:%S%z", "%Y-%m-%dT%H:%M:%S.%f%z");
  private static final String EARLIEST = "2000-01-01T00:00:00Z";

  private final EndpointFacts facts;
  private final boolean namedByUser;
  private final @Nullable String known;
  private final List<Candidate> likely = new ArrayList<>();
  private final List<Candidate> others = new ArrayList<>();

  /** The parameter is the one that the user says takes the cursor, or empty to guess it. */
  Cursors(EndpointFacts facts, String parameter) {
    this.facts = facts;
    namedByUser = !parameter.isEmpty();
    known = namedByUser ? parameter : timeParameter(SINCE);
  }

  List<Candidate> propose() {
    DatetimeFormats.byField(facts.records()).forEach(this::proposeField);
    String evidence =
        likely.isEmpty()
            ? "No field looks like the time of a record's last change."
            : "Misses nothing, but is the slowest.";
    likely.add(Candidate.none("Read everything each time", evidence));
    likely.addAll(others);
    return likely;
  }

  private void proposeField(String field, List<String> formats) {
    boolean changes = isNamed(field, CHANGED);
    if (!changes && formats.get(0).matches("%m?s") && !isNamed(field, TIME)) {
      return;
    }
    String meaning =
        changes
            ? ", and its name says that it marks changes. "
            : ". It may not move when a record changes. ";
    String seen = field + " is a time like " + formats.get(0) + meaning;
    Candidate filtered =
        new Candidate(
            field + ":client",
            "Keep only records with a newer " + field,
            seen + "Every read fetches all pages, so this works with any API.",
            effect(field, formats, null));
    // A filter on one time with a cursor on another would skip records.
    if (known != null && (namedByUser || List.of("", stemOf(field)).contains(stemOf(known)))) {
      String source =
          namedByUser ? "You named the parameter." : "The request takes a time in " + known + ".";
      List<Candidate> both = List.of(askFor(field, formats, known, seen + source), filtered);
      if (changes || !stemOf(known).isEmpty()) {
        likely.addAll(0, both);
      } else {
        others.addAll(both);
      }
    } else {
      String guess = field.replaceFirst("(?i)_?(at|on|date|time)$", "") + "_since";
      String evidence = seen + "The parameter's name is a guess; check the API's documentation.";
      (changes ? likely : others)
          .addAll(List.of(filtered, askFor(field, formats, guess, evidence)));
    }
  }

  private Candidate askFor(String field, List<String> formats, String parameter, String evidence) {
    String label = "Ask for records by " + field + " with " + parameter;
    return new Candidate(field + ":server", label, evidence, effect(field, formats, parameter));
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

      YamlObject cursor =
          ofType("DatetimeBasedCursor")
              .with("cursor_field", YamlWriter.literal(field))
              .with("datetime_format", format)
              .with("cursor_datetime_formats", formats.equals(List.of(format)) ? null : formats)
              .with("start_datetime", manifest.startDate(start));
      if (parameter == null) {
        cursor.put("is_client_side_incremental", true);
        stream.cursor =
            new Commented(
                "Fetches everything, and keeps what is newer than the saved cursor.", cursor);
      } else {
        cursor.put("start_time_option", stream.takeOver(parameter));
        String until = timeParameter(UNTIL);
        if (until != null && !until.equals(parameter)) {
          cursor.put("end_time_option", stream.takeOver(until));
        }
        stream.cursor =
            new Commented("Resumes from the newest " + field + " that was read.", cursor);
      }
    };
  }

  private @Nullable String timeParameter(String pattern) {
    return facts.parameters().keySet().stream()
        .filter(name -> isNamed(name, pattern))
        .filter(name -> DatetimeFormats.of(facts.parameters().get(name)) != null)
        .min(Comparator.comparing(name -> !isNamed(name, CHANGED)))
        .orElse(null);
  }

  /** Which of a record's times a name speaks of, if it says. */
  private static String stemOf(String name) {
    return isNamed(name, CHANGED) ? "changed" : isNamed(name, ".*creat.*") ? "created" : "";
  }
}
