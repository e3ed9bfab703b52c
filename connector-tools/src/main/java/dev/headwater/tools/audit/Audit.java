package dev.headwater.tools.audit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.headwater.document.Node;
import dev.headwater.engine.IsolatedStream;
import dev.headwater.engine.Manifest;
import dev.headwater.http.Transport;
import dev.headwater.run.Doubt;
import dev.headwater.run.Listener;
import dev.headwater.secret.Secrets;
import dev.headwater.time.Ticker;
import dev.headwater.tools.audit.CheckResult.Check;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a connector against its live API, with none but the requests that its reads send. */
public final class Audit {
  public static final int DEFAULT_BUDGET = 500;

  private final Target target;
  private final BudgetedReader reader;

  /**
   * What is audited.
   *
   * @param clock one that stands still, so that all reads cover the same range
   * @param keeper is given each read's secrets, to add to. Its listener hears the read, and must
   *     save a config that changes
   */
  public record Target(
      Manifest manifest,
      Node.Mapping config,
      Clock clock,
      Ticker ticker,
      Transport transport,
      Function<Secrets, Listener> keeper) {}

  /**
   * What an audit came to.
   *
   * @param checks each stream's, in order
   * @param doubts those of the reads that follow the manifest as it is written
   */
  public record Report(List<CheckResult> checks, List<Doubt> doubts, long requests) {
    /** The streams that could not be checked in full, each with the checks that were left open. */
    public Map<String, List<Check>> unchecked() {
      return checks.stream()
          .filter(CheckResult::leftOpen)
          .collect(
              groupingBy(
                  CheckResult::stream, LinkedHashMap::new, mapping(CheckResult::check, toList())));
    }

    public long count(CheckResult.Verdict verdict) {
      return checks.stream().filter(check -> check.verdict() == verdict).count();
    }
  }

  private Audit(Target target, long budget) {
    this.target = target;
    this.reader = new BudgetedReader(target, budget);
  }

  /**
   * Throws a {@link Failure} for bad input.
   *
   * @param streams those to audit, or none for all
   * @param states where streams start, if not at the manifest's start
   */
  public static Report run(
      Target target, List<String> streams, Map<String, Node> states, long budget) {
    return new Audit(target, budget).run(streams, states);
  }

  /** Whether reading it may spend the config's refresh token. */
  public static boolean rotatesTokens(Manifest manifest) {
    return Stream.concat(manifest.streams().stream(), manifest.dynamicStreams().stream())
        .anyMatch(
            entry ->
                StreamDefinition.anywhereIn(
                    entry.node(),
                    node -> node.get("refresh_token_updater") instanceof Node.Mapping));
  }

  /** Each first read gets a fair share of the budget, and the cheap streams are checked first. */
  private Report run(List<String> names, Map<String, Node> states) {
    Map<String, IsolatedStream> streams = reader.streams(names);
    Map<String, List<CheckResult>> results = new HashMap<>();
    Map<String, StreamAudit> audits = new LinkedHashMap<>();
    Map<String, Long> costs = new HashMap<>();
    streams.forEach(
        (name, stream) -> {
          if (StreamDefinition.anywhereIn(
              stream.definition(), node -> node.get("creation_requester") != null)) {
            results.put(
                name, each(name, check -> Conclusion.untried("reading it would create jobs")));
            return;
          }
          long before = reader.left();
          long share = before / (streams.size() - results.size() - audits.size());
          audits.put(name, begin(stream, states.get(name), share));
          costs.put(name, before - reader.left());
        });
    audits.entrySet().stream()
        .sorted(Comparator.comparing(audit -> costs.getOrDefault(audit.getKey(), 0L)))
        .forEachOrdered(
            audit ->
                results.put(
                    audit.getKey(), each(audit.getKey(), check -> run(check, audit.getValue()))));
    return new Report(
        streams.keySet().stream()
            .flatMap(name -> requireNonNull(results.get(name)).stream())
            .toList(),
        audits.values().stream().flatMap(audit -> audit.first().doubts().stream()).toList(),
        reader.sent());
  }

  private StreamAudit begin(IsolatedStream stream, @Nullable Node state, long share) {
    StreamDefinition withoutFiles =
        new StreamDefinition(stream.definition())
            .with("file_uploader", null)
            .with("full_refresh_stream.file_uploader", null)
            .with("incremental_stream.file_uploader", null);
    return new StreamAudit(
        reader,
        stream,
        new StreamAudit.Variant(withoutFiles, state),
        reader.read(stream, withoutFiles, state, share));
  }

  private Conclusion run(Check check, StreamAudit audit) {
    try {
      if (audit.definition().find("incremental_stream") != null
          && (check == Check.PAGING || check == Check.WINDOWS)) {
        return Conclusion.inconclusive("a StateDelegatingStream cannot be varied");
      }
      return switch (check) {
        case KEY -> KeyCheck.run(audit);
        case PAGING -> PagingCheck.run(audit, target.clock());
        case WINDOWS -> WindowsCheck.run(audit, target.clock());
        case CURSOR -> CursorCheck.run(audit, target.clock());
        case RESUME -> ResumeCheck.run(audit, target.clock());
      };
    } catch (UnfinishedRead unfinished) {
      return Conclusion.inconclusive(String.valueOf(unfinished.getMessage()));
    }
  }

  private static List<CheckResult> each(String stream, Function<Check, Conclusion> conclude) {
    List<CheckResult> results = new ArrayList<>();
    for (Check check : Check.values()) {
      Conclusion conclusion = conclude.apply(check);
      results.add(
          new CheckResult(
              stream,
              check,
              conclusion.verdict(),
              conclusion.message(),
              conclusion.finding(),
              conclusion.leftOpen()));
    }
    return results;
  }
}
