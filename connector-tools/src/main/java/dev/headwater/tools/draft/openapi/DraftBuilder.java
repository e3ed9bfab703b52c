package dev.headwater.tools.draft.openapi;

import dev.headwater.tools.draft.DescribedConnector;
import dev.headwater.tools.draft.DescribedConnector.Parent;
import dev.headwater.tools.draft.DescribedSample;
import dev.headwater.tools.draft.ProposedConnector.Proposal;
import dev.headwater.tools.draft.ProposedConnector.Question;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.tools.draft.openapi.EndpointProbes.Outcome;
import dev.headwater.tools.draft.openapi.OpenApiDraft.AuthenticationChoice;
import dev.headwater.tools.draft.openapi.OpenApiDraft.ImportedStream;
import dev.headwater.tools.draft.openapi.OpenApiDraft.RequiredInput;
import dev.headwater.tools.draft.plan.RecordSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects the planned streams, with what the description and any probes say of each. */
final class DraftBuilder {
  private final DescribedConnector connector;
  private final Map<String, @Nullable Object> values;
  private final @Nullable EndpointProbes probes;
  private final List<ImportedStream> streams = new ArrayList<>();

  DraftBuilder(
      String title, Map<String, @Nullable Object> values, @Nullable EndpointProbes probes) {
    connector = new DescribedConnector(title);
    this.values = values;
    this.probes = probes;
  }

  void add(PlannedStream stream) {
    GetOperation operation = stream.operation();
    DescribedSample guess = DescribedSample.guess(operation.description());
    Outcome outcome = probes == null ? Outcome.NOT_WANTED : probes.probe(stream, guess, values);
    boolean probed = outcome.sample() != null;
    DescribedSample sample = Objects.requireNonNullElse(outcome.sample(), guess);
    RecordSource source = sample.recordSource();
    Parent parent = stream.parent();
    connector.add(
        operation.name(),
        stream.request(),
        sample,
        operation.response().recordAt(source.path()).fieldSchemas(),
        probed,
        parent);

    List<String> notes = new ArrayList<>(stream.notes());
    sample.notes().forEach(note -> notes.add(mask(note)));
    if (!outcome.note().isEmpty()) {
      notes.add(outcome.note());
    }
    if (!probed && operation.response().equals(Shape.UNKNOWN)) {
      notes.add(
          "The file does not describe a JSON response. Set the record path after a test read.");
    }
    List<Question> questions = new ArrayList<>();
    for (Question question : sample.questions()) {
      if (source.isList()
          || question.topic() == Topic.RECORD_PATH
          || question.topic() == Topic.PRIMARY_KEY) {
        questions.add(shown(question, probed));
      }
    }
    questions.add(authentication(stream.security(), outcome.status()));
    streams.add(
        new ImportedStream(
            operation.name(),
            operation.path().text(),
            parent == null ? null : parent.stream(),
            probed,
            questions,
            notes));
  }

  OpenApiDraft build(Security security, List<String> notes) {
    return new OpenApiDraft(
        connector.text(),
        streams,
        connector.inputs().stream()
            .map(input -> new RequiredInput(input.name(), input.secret(), input.description()))
            .toList(),
        security.offered().stream()
            .map(choice -> new AuthenticationChoice(choice.id(), choice.label()))
            .toList(),
        security.preferred().id(),
        notes);
  }

  /** The evidence on records and keys speaks of a response, which a made-up example is not. */
  private Question shown(Question question, boolean probed) {
    Proposal chosen = question.proposals().get(0);
    boolean isOfExample =
        !probed && (question.topic() == Topic.RECORD_PATH || question.topic() == Topic.PRIMARY_KEY);
    String evidence =
        isOfExample
            ? "Not proven: it follows from the description alone."
            : mask(chosen.evidence());
    return answered(
        question.topic(), chosen.id(), chosen.label(), evidence, probed && chosen.proven());
  }

  private static Question authentication(SecurityChoice choice, int status) {
    boolean accepted = status / 100 == 2;
    String evidence =
        status == 0
            ? "Not proven: it follows from the description alone."
            : (accepted ? "Proven" : "Not proven") + ": the API answered " + status + ".";
    return answered(Topic.AUTHENTICATION, choice.id(), choice.label(), evidence, accepted);
  }

  private static Question answered(
      Topic topic, String id, String label, String evidence, boolean proven) {
    return new Question(topic, id, List.of(new Proposal(id, label, evidence, proven, List.of())));
  }

  private String mask(String text) {
    return probes == null ? text : probes.mask(text);
  }
}
