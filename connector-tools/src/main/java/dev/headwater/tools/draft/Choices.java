package dev.headwater.tools.draft;

import dev.headwater.tools.draft.ProposedConnector.Topic;
import java.util.Map;

/**
 * The user's decisions on a draft. Empty text leaves a decision to the draft.
 *
 * @param proposals the id of a proposal by topic. Where none applies, the likeliest is taken
 * @param cursorParameter the parameter that takes the cursor
 * @param pageParameter the parameter that takes the page's number, offset, token or key
 * @param pageField where the next page's token, URL or key is: a dotted path in the response or the
 *     last record, or the name of a header
 */
public record Choices(
    Map<Topic, String> proposals,
    String streamName,
    String cursorParameter,
    String pageParameter,
    String pageField) {
  public static final Choices NONE = new Choices(Map.of(), "", "", "", "");
}
