package dev.headwater.tools.draft.cli;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.secret.Secrets;
import dev.headwater.tools.curl.CurlCommand;
import dev.headwater.tools.curl.Placeholder;
import dev.headwater.tools.draft.ApiSample;
import dev.headwater.tools.draft.Choices;
import dev.headwater.tools.draft.PastedRequest;
import dev.headwater.tools.draft.Probe;
import dev.headwater.tools.draft.ProbeOptions;
import dev.headwater.tools.draft.ProposedConnector;
import dev.headwater.tools.draft.cli.DraftReport.Decision;
import dev.headwater.tools.draft.cli.DraftReport.SentRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Drafts from a cURL command, whose variables and files are this process's, as they would be
 * cURL's.
 */
final class CurlSource {
  private static final int EXCERPT_LENGTH = 300;

  private final PastedRequest pasted;
  private final Secrets secrets;
  private String firstAnswer = "";

  CurlSource(String command, Map<String, String> environment) {
    pasted =
        new PastedRequest(
            CurlCommand.parse(command, placeholder -> valueOf(placeholder, environment)), null);
    secrets = pasted.secrets();
  }

  /** Reads a file, or the standard input for "-". */
  static String read(String file, String role) {
    return TextFiles.read(Path.of(file.equals("-") ? "/dev/stdin" : file), role);
  }

  Drafted draft(
      Transport transport, ProbeOptions options, String stream, Consumer<SentRequest> progress) {
    ApiSample sample;
    try {
      sample = ApiSample.take(pasted, transport, options, probe -> progress.accept(hear(probe)));
    } catch (IOException broken) {
      String cause = requireNonNullElse(broken.getMessage(), "the connection broke");
      throw Failure.system(null, secrets.mask(pasted.request() + " got no response: " + cause));
    } catch (Failure refused) {
      throw new Failure(refused.code(), null, secrets.mask(refused.reason()));
    }
    if (sample.status() / 100 != 2) {
      throw Failure.system(null, refusal(sample.status()));
    }
    ProposedConnector proposed = sample.propose(new Choices(Map.of(), stream, "", "", ""), "");
    return new Drafted(
        proposed.text(),
        proposed.values(),
        proposed.questions().stream()
            .map(question -> Decision.of(proposed.streamName(), question))
            .toList(),
        sample.needsConsent(),
        proposed.notes());
  }

  private SentRequest hear(Probe probe) {
    Response response = probe.exchange().response();
    if (probe.number() == 0 && response != null && !response.isOk()) {
      firstAnswer = secrets.excerpt(response.body().preview(1 << 16), EXCERPT_LENGTH);
    }
    return SentRequest.of(probe, secrets);
  }

  private String refusal(int status) {
    String cause = "answered " + status;
    if (status == 401 || status == 403) {
      cause =
          (pasted.hasCredentials() ? "refused the credential" : "wants a credential")
              + " ("
              + status
              + ")";
    }
    return "the API "
        + cause
        + ", so nothing was written"
        + (firstAnswer.isEmpty() ? "" : ": " + firstAnswer);
  }

  /** No program is run, so a command's output stays missing. */
  private static @Nullable String valueOf(
      Placeholder placeholder, Map<String, String> environment) {
    String name = placeholder.name();
    return switch (placeholder.source()) {
      case VARIABLE -> environment.get(name);
      case FILE ->
          read(
              name.replaceFirst(
                  "^~(?=/)", Matcher.quoteReplacement(environment.getOrDefault("HOME", "~"))),
              "command's");
      case COMMAND -> null;
    };
  }
}
