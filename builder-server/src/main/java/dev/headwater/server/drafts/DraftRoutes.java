package dev.headwater.server.drafts;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.headwater.http.Response;
import dev.headwater.run.Exchange;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.DraftApi.Draft;
import dev.headwater.server.api.DraftApi.DraftChoices;
import dev.headwater.server.api.DraftApi.DraftRequest;
import dev.headwater.server.api.DraftApi.OpenApiFile;
import dev.headwater.server.api.DraftApi.OpenApiOutline;
import dev.headwater.server.api.DraftApi.OpenApiSelection;
import dev.headwater.server.api.RunApi.HttpExchange;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.api.WorkspaceApi.NewConnector;
import dev.headwater.server.runs.ActiveRun;
import dev.headwater.server.runs.ExchangeView;
import dev.headwater.server.runs.RunPool;
import dev.headwater.server.workspace.DemoConnector;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.ManifestStore;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.tools.draft.ApiSample;
import dev.headwater.tools.draft.ManifestDraft;
import dev.headwater.tools.draft.OpenApiImport;
import dev.headwater.tools.draft.OpenApiImport.GeneratedManifest;
import dev.headwater.tools.draft.PastedRequest;
import dev.headwater.tools.draft.ProposedConnector;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.value.NestedValues;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** The ways to a new connector. */
@Path("/api")
public class DraftRoutes {
  private static final int MAX_DRAFTS = 16;

  private record Kept(ApiSample sample, HttpExchange http, ProposedConnector proposed) {}

  private final RunPool pool;
  private final Workspace workspace;
  private final ManifestStore manifests;
  private final Environments environments;
  private final DemoConnector demo;
  // Drafts hold credentials, so they stay in memory until a connector is made of them.
  private final Cache<String, Kept> kept =
      CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(MAX_DRAFTS).build();

  DraftRoutes(
      RunPool pool,
      Workspace workspace,
      ManifestStore manifests,
      Environments environments,
      DemoConnector demo) {
    this.pool = pool;
    this.workspace = workspace;
    this.manifests = manifests;
    this.environments = environments;
    this.demo = demo;
  }

  @POST
  @Path("drafts")
  @Operation(summary = "Make one request and propose a connector from it")
  public Draft createDraft(DraftRequest request) {
    PastedRequest pasted = PastedRequest.parse(request.command());
    long start = System.nanoTime();
    try (ActiveRun run = pool.start();
        Response response = run.fetch(pasted.request(), pasted.secrets())) {
      Exchange exchange =
          new Exchange(pasted.request(), response, "", Duration.ofNanos(System.nanoTime() - start));
      return propose(
          UUID.randomUUID().toString(),
          new ApiSample(pasted, response),
          new ExchangeView(pasted.secrets()).of(exchange, false),
          new DraftChoices(List.of(), null, null));
    }
  }

  @POST
  @Path("drafts/{id}")
  @Operation(summary = "Get a draft with other proposals chosen")
  public Draft reviseDraft(@RestPath String id, DraftChoices choices) {
    Kept draft = find(id);
    return propose(id, draft.sample(), draft.http(), choices);
  }

  @POST
  @Path("openapi/endpoints")
  @Operation(summary = "List the endpoints of an OpenAPI 3 file")
  public OpenApiOutline listEndpoints(OpenApiFile file) {
    OpenApiImport api = new OpenApiImport(file.document());

    return new OpenApiOutline(
        api.title(), workspace.freeName(api.title()), api.server(), api.endpoints());
  }

  @POST
  @Path("openapi/manifest")
  @Operation(summary = "Make a manifest of an OpenAPI file's endpoints, with notes on its guesses")
  public GeneratedManifest generateManifest(OpenApiSelection selection) {
    return new OpenApiImport(selection.document()).generate(selection.paths(), selection.baseUrl());
  }

  @POST
  @Path("connectors")
  @Operation(summary = "Create a connector: blank, from a text, from a draft or as the demo")
  public ConnectorSummary createConnector(NewConnector connector) {
    if (connector.draft() != null) {
      return adopt(connector.draft(), connector.name(), connector.text());
    }
    return Boolean.TRUE.equals(connector.demo())
        ? demo.create(connector.name())
        : manifests.create(
            connector.name(), requireNonNullElse(connector.text(), ManifestDraft.blank()));
  }

  /** Creates a connector with the draft's test values, and its manifest unless another is given. */
  private ConnectorSummary adopt(String id, String name, @Nullable String text) {
    ProposedConnector proposed = find(id).proposed();
    ConnectorSummary created = manifests.create(name, text == null ? proposed.text() : text);
    environments.store(
        name,
        Environments.DEFAULT,
        NestedValues.flatten(proposed.values()),
        proposed.secretInputs().stream().map(List::of).collect(Collectors.toSet()));
    kept.invalidate(id);
    return created;
  }

  private Draft propose(String id, ApiSample sample, HttpExchange http, DraftChoices choices) {
    Map<Topic, String> chosen = new HashMap<>();
    choices.choices().forEach(choice -> chosen.put(choice.topic(), choice.proposal()));
    ProposedConnector proposed =
        sample.propose(
            chosen,
            requireNonNullElse(choices.streamName(), ""),
            requireNonNullElse(choices.cursorParameter(), ""),
            demo.info().url());
    kept.put(id, new Kept(sample, http, proposed));
    return new Draft(
        id,
        workspace.freeName(proposed.name()),
        proposed.streamName(),
        http,
        proposed.questions(),
        proposed.records(),
        proposed.secretInputs(),
        proposed.notes(),
        proposed.text());
  }

  private Kept find(String id) {
    Kept draft = kept.getIfPresent(id);
    if (draft == null) {
      throw ApiException.notFound("This draft is gone. Send the request again.");
    }
    return draft;
  }
}
