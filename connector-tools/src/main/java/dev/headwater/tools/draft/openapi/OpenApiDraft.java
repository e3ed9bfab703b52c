package dev.headwater.tools.draft.openapi;

import dev.headwater.tools.draft.ProposedConnector.Question;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A manifest made of a description's endpoints, with the reasons for it.
 *
 * @param authentication the id of the one of the authentications that is used where it is accepted
 * @param notes those that concern no single stream
 */
public record OpenApiDraft(
    String text,
    List<ImportedStream> streams,
    List<RequiredInput> inputs,
    List<AuthenticationChoice> authentications,
    String authentication,
    List<String> notes) {
  /**
   * A stream.
   *
   * @param parent the stream for each of whose records it is read
   * @param probed whether the API's records were seen
   * @param questions each with only the proposal that the manifest follows
   */
  public record ImportedStream(
      String name,
      String path,
      @Nullable String parent,
      boolean probed,
      List<Question> questions,
      List<String> notes) {}

  /** An input that needs a test value. Its description may be empty. */
  public record RequiredInput(String name, boolean secret, String description) {}

  public record AuthenticationChoice(String id, String label) {}

  /** The notes of the streams, each under its name, and then the others. */
  public List<String> allNotes() {
    List<String> all = new ArrayList<>();
    streams.forEach(stream -> stream.notes().forEach(note -> all.add(stream.name() + ": " + note)));
    all.addAll(notes);
    return all;
  }

  /** Those notes, and then the paging of each list, for a reader who sees no questions. */
  public List<String> notesWithPaging() {
    List<String> all = allNotes();
    for (ImportedStream stream : streams) {
      stream.questions().stream()
          .filter(question -> question.topic() == Topic.PAGINATOR)
          .map(question -> question.proposals().get(0))
          .forEach(
              paging -> all.add(stream.name() + ": " + paging.label() + ". " + paging.evidence()));
    }
    return all;
  }
}
