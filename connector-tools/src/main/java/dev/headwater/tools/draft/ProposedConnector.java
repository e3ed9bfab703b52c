package dev.headwater.tools.draft;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A manifest made from one response, with the reasons for it.
 *
 * @param name a name for the connector, after the API's site
 * @param records the first records at the chosen path, as JSON text
 * @param values the inputs' values that the request held, credentials included
 * @param notes what the user should know, such as that the API answered 401
 */
public record ProposedConnector(
    String name,
    String streamName,
    String text,
    List<Question> questions,
    List<String> records,
    Map<String, @Nullable Object> values,
    List<String> secretInputs,
    List<String> notes) {
  public enum Topic {
    RECORD_PATH,
    PAGINATOR,
    PRIMARY_KEY,
    CURSOR,
    AUTHENTICATION
  }

  /** The proposals on one topic, the likeliest first, and the id of the one in the manifest. */
  public record Question(Topic topic, String chosen, List<Proposal> proposals) {
    public Proposal inForce() {
      return proposals.stream().filter(each -> each.id().equals(chosen)).findFirst().orElseThrow();
    }
  }

  /**
   * One answer to a question.
   *
   * @param proven whether the API's responses bear it out. The evidence says how, or why not
   * @param asks the names that the user may give for it
   */
  public record Proposal(
      String id, String label, String evidence, boolean proven, List<Blank> asks) {
    /** Empty if it has no such blank. */
    String nameIn(Blank.Name name) {
      return asks.stream()
          .filter(blank -> blank.name() == name)
          .map(Blank::value)
          .findFirst()
          .orElse("");
    }
  }

  /** A name in a proposal that the user may replace, and the one in force, which may be empty. */
  public record Blank(Name name, String value) {
    /** The parts of {@link Choices} that fill a blank. */
    public enum Name {
      CURSOR_PARAMETER,
      PAGE_PARAMETER,
      PAGE_FIELD
    }
  }

  /** Leaves the credentials out. */
  @Override
  public String toString() {
    return text;
  }
}
