package dev.headwater.tools.draft.cli;

import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.secret.Secrets;
import dev.headwater.tools.draft.Probe;
import dev.headwater.tools.draft.ProposedConnector.Proposal;
import dev.headwater.tools.draft.ProposedConnector.Question;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What {@code draft} did. Scripts rely on the names of the components.
 *
 * @param proven whether the API's responses bear out every decision
 * @param needsConsent whether probes were held back until the user allows a POST to be repeated
 * @param missingInputs the required inputs that have no test value yet
 */
record DraftReport(
    String manifest,
    String config,
    List<String> streams,
    boolean proven,
    boolean needsConsent,
    List<Decision> decisions,
    List<SentRequest> requests,
    List<String> secretInputs,
    List<String> missingInputs,
    List<String> notes) {
  /** The proposal that the manifest follows on one topic. */
  record Decision(
      String stream, String topic, String choice, String label, boolean proven, String evidence) {
    static Decision of(String stream, Question question) {
      Proposal chosen = question.inForce();
      String topic = question.topic().name().toLowerCase(Locale.ROOT);
      return new Decision(
          stream, topic, chosen.id(), chosen.label(), chosen.proven(), chosen.evidence());
    }
  }

  /**
   * A request, with its credentials masked.
   *
   * @param status null if no response came
   */
  record SentRequest(
      int number, String purpose, String method, String url, @Nullable Integer status) {
    static SentRequest of(Probe probe, Secrets secrets) {
      Request request = probe.exchange().request();
      Response response = probe.exchange().response();
      return new SentRequest(
          probe.number(),
          secrets.mask(probe.purpose()),
          request.method(),
          secrets.mask(request.url().toString()),
          response == null ? null : response.status());
    }

    String line() {
      return "%2d  %s  %s: %s %s\n"
          .formatted(number, status == null ? "---" : status, purpose, method, url);
    }
  }

  /** Without the requests, which are printed as they are sent. */
  String text() {
    StringBuilder text = new StringBuilder(requests.isEmpty() ? "" : "\n");
    String stream = streams.size() == 1 ? streams.get(0) : "";
    for (Decision decision : decisions) {
      if (!decision.stream().equals(stream)) {
        text.append(stream.isEmpty() ? "" : "\n").append(decision.stream()).append(":\n");
        stream = decision.stream();
      }
      String topic = decision.topic().replace('_', ' ');
      text.append(
          "%-15s %s\n%15s %s\n".formatted(topic, decision.label(), "", decision.evidence()));
    }
    text.append(decisions.isEmpty() ? "" : "\n");
    notes.forEach(note -> text.append("note: ").append(note).append('\n'));
    if (needsConsent) {
      text.append(
          "note: If this POST changes nothing, add --repeat-post and --force to have it probed.\n");
    }
    text.append("Wrote %s, which reads %s.\n".formatted(manifest, String.join(", ", streams)));
    text.append(
        "Wrote %s%s.\n"
            .formatted(
                config,
                secretInputs.isEmpty()
                    ? ""
                    : ", for the secret inputs " + String.join(", ", secretInputs)));
    if (!missingInputs.isEmpty()) {
      text.append(
          "Before a read, add values for %s to it.\n".formatted(String.join(", ", missingInputs)));
    }
    return text.toString();
  }
}
