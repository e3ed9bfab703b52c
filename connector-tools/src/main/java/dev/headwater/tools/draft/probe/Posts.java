package dev.headwater.tools.draft.probe;

import dev.headwater.http.Request;
import dev.headwater.tools.draft.plan.RecordSource;
import java.util.ArrayList;
import java.util.List;

/** Tells a POST that only asks from one that may change something. */
public final class Posts {
  private static final String READS =
      "search|query|queries|find|list|filter|select|lookup|fetch|get|read|browse|scan|report|changes|describe";
  private static final String WRITES =
      "create|add|insert|update|upsert|set|edit|delete|remove|purge|archive|send|start|run|execute|import|upload|"
          + "cancel|submit|save|generate|receive|pull|pop|claim|consume|dequeue|ack|batch|bulk|mark|merge|move|copy";
  private static final String QUERY_PARTS =
      "(.*_)?(query|filters?|selector|where|sort|order_by|limit|offset|page|page_size|per_page|cursor|max_results)(_.*)?";

  private Posts() {}

  /** Whether a request may be repeated without asking, judged by it and by what it returned. */
  public static boolean isSafeToRepeat(Page answer, RecordSource records) {
    Request request = answer.request();
    if (request.method().equals("GET")) {
      return true;
    }
    GraphQlQuery graphQl = GraphQlQuery.in(request);
    if (graphQl != null) {
      return graphQl.onlyReads();
    }
    Parameters parameters = new Parameters(request, slot -> true, null);
    List<String> verbs = verbsOf(request, parameters);
    boolean changesRows =
        parameters.values().values().stream()
            .anyMatch(
                value ->
                    String.valueOf(value).matches("(?is)\\s*(insert|update|delete|merge)\\s.*"));
    if (answer.status() != 200
        || changesRows
        || verbs.stream().anyMatch(word -> word.matches(WRITES))) {
      return false;
    }
    return verbs.stream().anyMatch(word -> word.matches(READS))
        || !parameters.where(slot -> Names.snakeCase(slot.name()).matches(QUERY_PARTS)).isEmpty()
        || offersMore(new Envelope(answer, records));
  }

  /** Nothing that creates or deletes answers with a next page. */
  private static boolean offersMore(Envelope envelope) {
    return envelope.flag() != null
        || envelope.values().keySet().stream()
            .anyMatch(field -> Names.NEXT.fits(field.name()) || Names.TOKEN.fits(field.lastName()));
  }

  /** The words of the path's last step, and of the method that a remote call names. */
  private static List<String> verbsOf(Request request, Parameters parameters) {
    List<String> steps =
        request.url().pathSegments().stream().filter(step -> !step.isEmpty()).toList();
    List<String> words =
        new ArrayList<>(steps.isEmpty() ? List.of() : Names.words(steps.get(steps.size() - 1)));
    parameters
        .where(slot -> slot.name().matches("(?i)method|action|operation|op|command"))
        .forEach(slot -> words.addAll(Names.words(String.valueOf(parameters.get(slot)))));
    return words;
  }
}
