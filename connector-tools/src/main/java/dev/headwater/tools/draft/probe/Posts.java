package dev.headwater.tools.draft.probe;

import dev.headwater.http.Request;
import dev.headwater.tools.draft.plan.RecordSource;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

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
    boolean looksLikeQuery =
        !parameters.where(slot -> Names.snakeCase(slot.name()).matches(QUERY_PARTS)).isEmpty()
            || offersMore(new Envelope(answer, records));
    return verbs.stream().anyMatch(word -> word.matches(READS))
        || (looksLikeQuery && !isOneThing(answer, records));
  }

  /**
   * A list inside an object with an id may be a part of something that was just made, such as an
   * order's items. A credit_limit or a next_payment then says nothing of paging.
   */
  private static boolean isOneThing(Page answer, RecordSource records) {
    Object document = answer.document();
    return IntStream.range(0, records.path().size())
        .mapToObj(depth -> FieldPath.of(records.path().subList(0, depth)).first(document))
        .flatMap(around -> Values.objectOrEmpty(around).keySet().stream())
        .anyMatch(key -> key.matches("(?i)_?(id|uu?id)"));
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
