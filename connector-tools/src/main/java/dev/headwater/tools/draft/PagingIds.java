package dev.headwater.tools.draft;

import dev.headwater.tools.draft.ProposedConnector.Blank;
import dev.headwater.tools.draft.ProposedConnector.Proposal;
import dev.headwater.tools.draft.ProposedConnector.Question;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A draft has one proposal for each kind of paging. Callers know those that take a token or a URL
 * from the body by its field too, as in token:meta.next, and may choose any field that way.
 */
final class PagingIds {
  private static final List<String> WITH_FIELD = List.of("token", "url");

  private PagingIds() {}

  static Choices byKind(Choices choices) {
    String[] parts = choices.proposals().getOrDefault(Topic.PAGINATOR, "").split(":", 2);
    if (parts.length < 2) {
      return choices;
    }
    Map<Topic, String> proposals = new HashMap<>(choices.proposals());
    proposals.put(Topic.PAGINATOR, parts[0]);
    return new Choices(
        proposals,
        choices.streamName(),
        choices.cursorParameter(),
        choices.pageParameter(),
        choices.pageField().isBlank() ? parts[1] : choices.pageField());
  }

  static Question withFields(Question question) {
    if (question.topic() != Topic.PAGINATOR) {
      return question;
    }
    return new Question(
        question.topic(),
        idOf(question.inForce()),
        question.proposals().stream()
            .map(
                each ->
                    new Proposal(
                        idOf(each), each.label(), each.evidence(), each.proven(), each.asks()))
            .toList());
  }

  private static String idOf(Proposal proposal) {
    return WITH_FIELD.contains(proposal.id())
        ? proposal.id() + ":" + proposal.nameIn(Blank.Name.PAGE_FIELD)
        : proposal.id();
  }
}
