package dev.headwater.tools.audit;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.headwater.document.Node;
import dev.headwater.engine.IsolatedStream;
import dev.headwater.engine.Manifest;
import dev.headwater.http.Transport;
import dev.headwater.run.Doubt;
import dev.headwater.run.Listener;
import dev.headwater.secret.Secrets;
import dev.headwater.time.Ticker;
import dev.headwater.tokens.TokenKeeper;
import dev.headwater.tools.audit.CheckResult.Check;
import dev.headwater.tools.audit.StreamAudit.Variant;
import java.time.Clock;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks a connector against its live API, with none but the requests that its reads send. */
public final class Audit {
  public static final int DEFAULT_BUDGET = 500;

  private Audit() {}

  /**
   * What is audited.
   *
   * @param clock one that stands still, so that all reads cover the same range
   * @param keeper is given each read's secrets, to add to. Its listener hears the read, and must
   *     save a config that changes
   * @param tokens hands a refresh token that rotates from each read to the next
   */
  public record Target(
      Manifest manifest,
      Node.Mapping config,
      Clock clock,
      Ticker ticker,
      Transport transport,
      Function<Secrets, Listener> keeper,
      TokenKeeper tokens) {}

  /**
   * What an audit came to.
   *
   * @param checks each stream's, in order
   * @param doubts those of the reads that follow the manifest as it is written
   */
  public record Report(long requests, List<CheckResult> checks, List<Doubt> doubts) {
    /** The streams that could not be checked in full. */
    @JsonProperty
    public List<String> unchecked() {
      return checks.stream()
          .filter(CheckResult::leftOpen)
          .map(CheckResult::stream)
          .distinct()
          .toList();
    }

    public long count(CheckResult.Verdict verdict) {
      return checks.stream().filter(check -> check.verdict() == verdict).count();
    }
  }

  /**
   * Audits streams. Each first read gets a fair share of the budget, and the cheap streams are
   * checked first. Throws a {@link Failure} for bad input.
   *
   * @param names the streams to audit, or none for all
   * @param states where streams start, if not at the manifest's start
   */
  public static Report run(
      Target target, List<String> names, Map<String, Node> states, long budget) {
    BudgetedReader reader = new BudgetedReader(target, budget);
    Map<String, IsolatedStream> streams = reader.streams(names);
    Map<String, StreamAudit> audits = new LinkedHashMap<>();
    Map<String, Long> costs = new LinkedHashMap<>();
    streams.forEach(
        (name, stream) -> {
          long before = reader.left();
          if (!createsJobs(stream)) {
            long share = before / (streams.size() - costs.size());
            audits.put(name, begin(reader, stream, states.get(name), share));
          }
          costs.put(name, before - reader.left());
        });
    ListMultimap<String, CheckResult> results = ArrayListMultimap.create();
    for (String name : costs.keySet().stream().sorted(Comparator.comparing(costs::get)).toList()) {
      for (Check check : Check.values()) {
        results.put(name, conclude(check, audits.get(name)).about(name, check));
      }
    }
    return new Report(
        budget - reader.left(),
        streams.keySet().stream().flatMap(name -> results.get(name).stream()).toList(),
        audits.values().stream().flatMap(audit -> audit.first().doubts().stream()).toList());
  }

  private static boolean createsJobs(IsolatedStream stream) {
    return stream.definition().distinctNodes().stream()
        .anyMatch(node -> node.get("creation_requester") != null);
  }

  private static StreamAudit begin(
      BudgetedReader reader, IsolatedStream stream, @Nullable Node state, long share) {
    Variant withoutFiles =
        new Variant(new StreamDefinition(stream.definition()), state)
            .with("file_uploader", null)
            .with("full_refresh_stream.file_uploader", null)
            .with("incremental_stream.file_uploader", null);
    return new StreamAudit(reader, stream, withoutFiles, reader.read(stream, withoutFiles, share));
  }

  private static Conclusion conclude(Check check, @Nullable StreamAudit audit) {
    if (audit == null) {
      return Conclusion.untried("reading it would create jobs");
    } else if (audit.definition().find("incremental_stream") != null
        && (check == Check.PAGING || check == Check.WINDOWS)) {
      return Conclusion.inconclusive("a StateDelegatingStream cannot be varied");
    }
    try {
      return switch (check) {
        case KEY -> new KeyCheck(audit).run();
        case PAGING -> new PagingCheck(audit).run();
        case WINDOWS -> new WindowsCheck(audit).run();
        case CURSOR -> new CursorCheck(audit).run();
        case RESUME -> new ResumeCheck(audit).run();
      };
    } catch (UnfinishedRead unfinished) {
      return Conclusion.inconclusive(String.valueOf(unfinished.getMessage()));
    }
  }
}
