package dev.headwater.tools.draft.cli;

import dev.headwater.failure.Failure;
import dev.headwater.http.Transport;
import dev.headwater.secret.Secrets;
import dev.headwater.tools.draft.ProbeOptions;
import dev.headwater.tools.draft.cli.DraftReport.Decision;
import dev.headwater.tools.draft.cli.DraftReport.SentRequest;
import dev.headwater.tools.draft.openapi.EndpointProbes;
import dev.headwater.tools.draft.openapi.OpenApiDownload;
import dev.headwater.tools.draft.openapi.OpenApiDraft;
import dev.headwater.tools.draft.openapi.OpenApiImport;
import dev.headwater.tools.draft.openapi.OpenApiImport.Endpoint;
import dev.headwater.tools.draft.openapi.OpenApiImport.Selection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;

/** Drafts from an OpenAPI description in a file or at a URL. */
final class OpenApiSource {
  private static final int LISTED_ENDPOINTS = 50;

  private final Transport transport;
  private final OpenApiImport api;

  OpenApiSource(String location, Transport transport) {
    this.transport = transport;
    HttpUrl url = HttpUrl.parse(location);
    api =
        url == null
            ? OpenApiImport.parse(CurlSource.read(location, "OpenAPI"), location)
            : fetch(new OpenApiDownload(url), transport);
  }

  Drafted draft(Selection selection, ProbeOptions options, Consumer<SentRequest> progress) {
    if (selection.paths().isEmpty()) {
      throw Failure.config(null, "name each stream's path with --endpoint, such as:" + examples());
    }
    Secrets secrets = new Secrets();
    OpenApiDraft draft =
        api.draft(
            selection,
            new EndpointProbes(
                transport,
                options,
                secrets,
                probe -> progress.accept(SentRequest.of(probe, secrets))));
    List<Decision> decisions =
        draft.streams().stream()
            .flatMap(
                stream ->
                    stream.questions().stream()
                        .map(question -> Decision.of(stream.name(), question)))
            .toList();
    List<String> notes = new ArrayList<>(draft.allNotes());
    String others =
        draft.authentications().stream()
            .filter(
                choice ->
                    !choice.id().equals(draft.authentication()) && !choice.id().equals("none"))
            .map(choice -> choice.id() + " (" + choice.label() + ")")
            .collect(Collectors.joining(", "));
    if (!others.isEmpty()
        && draft.streams().stream().noneMatch(OpenApiDraft.ImportedStream::probed)) {
      notes.add("With --auth you can also choose " + others + ".");
    }
    return new Drafted(draft.text(), selection.values(), decisions, false, notes);
  }

  /** Lists first, and of those first the ones that need no parameter. */
  private String examples() {
    List<Endpoint> all = api.endpoints();
    String listed =
        all.stream()
            .sorted(
                Comparator.comparing((Endpoint endpoint) -> !endpoint.listsRecords())
                    .thenComparing(endpoint -> endpoint.path().contains("{")))
            .limit(LISTED_ENDPOINTS)
            .map(endpoint -> "\n  " + endpoint.path())
            .collect(Collectors.joining());
    int more = all.size() - LISTED_ENDPOINTS;
    return listed + (more > 0 ? "\n  and " + more + " more" : "");
  }

  private static OpenApiImport fetch(OpenApiDownload download, Transport transport) {
    try {
      return download.fetch(transport);
    } catch (IOException broken) {
      throw Failure.system(null, download.shown() + " got no response: " + broken.getMessage());
    }
  }
}
