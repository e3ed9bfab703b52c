package dev.headwater.tools.draft.cli;

import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Shell;
import dev.headwater.configfile.ConnectorConfig;
import dev.headwater.document.Documents;
import dev.headwater.failure.Failure;
import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import dev.headwater.http.Transport;
import dev.headwater.schema.JsonSchema;
import dev.headwater.tools.draft.ProbeOptions;
import dev.headwater.tools.draft.cli.DraftReport.Decision;
import dev.headwater.tools.draft.cli.DraftReport.SentRequest;
import dev.headwater.tools.draft.openapi.OpenApiImport.Selection;
import dev.headwater.tools.report.Reports;
import dev.headwater.tools.report.Reports.Format;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Unmatched;

/** Drafts a connector into a folder that the IDE can open. */
@Command(name = "draft", description = "Draft a connector from a cURL command or an OpenAPI file.")
public final class DraftCommand implements Callable<Integer> {
  private final Shell shell;
  private final List<SentRequest> requests = new ArrayList<>();

  @Option(
      names = "--curl",
      order = 1,
      paramLabel = "COMMAND",
      description = "A URL or a cURL command, in quotes. With -, it comes from stdin.")
  private @Nullable String curl;

  @Option(
      names = "--curl-file",
      order = 2,
      paramLabel = "FILE",
      description =
          "A file that holds the command, which keeps its credentials out of the shell's history.")
  private @Nullable String curlFile;

  @Option(
      names = "--openapi",
      order = 3,
      paramLabel = "FILE|URL",
      description = "A Swagger 2 or OpenAPI 3 description.")
  private @Nullable String openApi;

  @Option(
      names = "--out",
      order = 4,
      required = true,
      paramLabel = "FOLDER",
      description = "Where to write manifest.yaml and secrets/config.json.")
  private Path out = Path.of("");

  @Option(names = "--force", order = 5, description = "Replace those two files if they exist.")
  private boolean force;

  @Option(
      names = "--max-probes",
      order = 6,
      paramLabel = "N",
      description =
          "The most requests that may follow the first. By default "
              + ProbeOptions.MAX_PROBES
              + "; 0 turns probing off.")
  private int maxProbes = ProbeOptions.MAX_PROBES;

  @Option(
      names = "--repeat-post",
      order = 7,
      description = "Also probe a POST that does not look like a query.")
  private boolean repeatPost;

  @Option(
      names = "--stream",
      order = 8,
      paramLabel = "NAME",
      description = "With a command: the stream's name. By default from the URL.")
  private String stream = "";

  @Option(
      names = "--endpoint",
      order = 9,
      paramLabel = "PATH",
      description = "With --openapi: a path to make a stream of. May be repeated.")
  private List<String> endpoints = List.of();

  @Option(
      names = "--base-url",
      order = 10,
      paramLabel = "URL",
      description = "With --openapi: the API's address, in place of the described one.")
  private @Nullable String baseUrl;

  @Option(
      names = "--config",
      order = 11,
      paramLabel = "FILE",
      description =
          "With --openapi: the test values, as JSON or YAML. With them, each endpoint is probed.")
  private @Nullable Path config;

  @Option(
      names = "--auth",
      order = 12,
      paramLabel = "SCHEME",
      description =
          "With --openapi: the security scheme to use. By default the one that the test values fit.")
  private @Nullable String auth;

  @Option(
      names = "--format",
      order = 13,
      paramLabel = "text|json",
      description = "By default text.")
  private Format format = Format.text;

  // Picocli's own message would quote these, and the rest of an unquoted command holds its token.
  @Unmatched private List<String> unmatched = new ArrayList<>();

  public DraftCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    try (Network network = new Network(NetworkSettings.of(shell.environment()))) {
      requireOneSource();
      ConnectorFolder folder = new ConnectorFolder(out);
      folder.requireWritable(force);
      Drafted drafted = draft(network);
      folder.write(drafted);
      DraftReport report = reportOn(drafted, folder);
      shell.printer().print(format == Format.json ? Reports.json(report) : report.text());
      return 0;
    } catch (Failure failure) {
      shell.err().println("error: " + failure.getMessage());
      return failure.kind() == Failure.Kind.CONFIG_ERROR ? ExitStatus.MISUSED : ExitStatus.FAILED;
    }
  }

  private void requireOneSource() {
    if (!unmatched.isEmpty()) {
      String first = unmatched.get(0);
      throw Failure.config(
          null,
          (first.matches("--[a-z-]+")
                  ? "draft has no option " + first
                  : "draft got more arguments than it takes")
              + "; put the whole cURL command in one pair of quotes, or see headwater draft --help");
    } else if (Stream.of(curl, curlFile, openApi).filter(Objects::nonNull).count() != 1) {
      throw Failure.config(null, "give one of --curl, --curl-file and --openapi");
    } else if (openApi == null && (!endpoints.isEmpty() || baseUrl != null || config != null)) {
      throw Failure.config(null, "--endpoint, --base-url and --config go with --openapi");
    } else if (openApi == null && auth != null) {
      throw Failure.config(null, "--auth goes with --openapi");
    } else if (openApi != null && !stream.isEmpty()) {
      throw Failure.config(null, "--stream goes with a cURL command; use --endpoint");
    }
  }

  private Drafted draft(Transport transport) {
    ProbeOptions options = new ProbeOptions(maxProbes, repeatPost);
    if (openApi != null) {
      ConnectorConfig values =
          ConnectorConfig.read(
              config,
              List.of(),
              shell.environment(),
              warning -> shell.err().println("warning: " + warning.getMessage()));
      return new OpenApiSource(openApi, transport)
          .draft(
              new Selection(endpoints, baseUrl, auth, values.written().value()),
              config == null ? new ProbeOptions(0, false) : options,
              this::show);
    }
    String command =
        curl == null || curl.equals("-")
            ? CurlSource.read(Objects.requireNonNullElse(curlFile, "-"), "command")
            : curl;
    return new CurlSource(command, shell.environment())
        .draft(transport, options, stream, this::show);
  }

  private void show(SentRequest request) {
    requests.add(request);
    if (format == Format.text) {
      shell.printer().print(request.line());
    }
  }

  private DraftReport reportOn(Drafted drafted, ConnectorFolder folder) {
    Map<String, @Nullable Object> manifest =
        Values.objectOrEmpty(Documents.parse(drafted.manifest(), "manifest.yaml").value());
    Map<String, @Nullable Object> spec =
        Values.objectOrEmpty(
            FieldPath.of(List.of("spec", "connection_specification")).first(manifest));
    JsonSchema inputs = JsonSchema.of(spec);
    return new DraftReport(
        folder.manifest().toString(),
        folder.config().toString(),
        Values.listOrEmpty(manifest.get("streams")).stream()
            .map(each -> String.valueOf(Values.objectOrEmpty(each).get("name")))
            .toList(),
        !drafted.decisions().isEmpty() && drafted.decisions().stream().allMatch(Decision::proven),
        drafted.needsConsent(),
        drafted.decisions(),
        requests,
        inputs.properties().keySet().stream()
            .filter(name -> inputs.property(name).isSecret())
            .toList(),
        Values.listOrEmpty(spec.get("required")).stream()
            .map(String::valueOf)
            .filter(name -> !drafted.values().containsKey(name))
            .toList(),
        drafted.notes());
  }
}
