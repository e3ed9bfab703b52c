package dev.headwater.server.drafts;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.headwater.failure.Failure;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.DraftEvent;
import dev.headwater.server.api.DraftEvent.DraftFailedEvent;
import dev.headwater.server.api.DraftEvent.DraftStartedEvent;
import dev.headwater.server.api.DraftEvent.ImportedEvent;
import dev.headwater.server.api.DraftEvent.SentEvent;
import dev.headwater.server.api.ImportApi.GeneratedManifest;
import dev.headwater.server.api.ImportApi.OpenApiFile;
import dev.headwater.server.api.ImportApi.OpenApiOutline;
import dev.headwater.server.api.ImportApi.OpenApiSelection;
import dev.headwater.server.api.ImportApi.OpenApiTrial;
import dev.headwater.server.runs.ActiveRun;
import dev.headwater.server.runs.RunPool;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.tools.draft.Probe;
import dev.headwater.tools.draft.ProbeOptions;
import dev.headwater.tools.draft.openapi.EndpointProbes;
import dev.headwater.tools.draft.openapi.OpenApiDownload;
import dev.headwater.tools.draft.openapi.OpenApiDraft;
import dev.headwater.tools.draft.openapi.OpenApiImport;
import dev.headwater.tools.draft.openapi.OpenApiImport.Selection;
import io.smallrye.mutiny.Multi;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Reads OpenAPI descriptions, and probes their endpoints as one run. */
@Singleton
final class Importing {
  private static final String FILE = "openapi.yaml";

  private final RunPool pool;
  private final Workspace workspace;
  // A large description takes seconds to send and read, and tens of megabytes to keep.
  private final Cache<String, OpenApiImport> kept =
      CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(4).softValues().build();

  Importing(RunPool pool, Workspace workspace) {
    this.pool = pool;
    this.workspace = workspace;
  }

  OpenApiOutline outline(OpenApiFile file) {
    String document = file.document();
    String url = file.url();
    OpenApiImport api;
    if (document != null && url == null) {
      api = OpenApiImport.parse(document, FILE);
    } else if (document == null && url != null) {
      api = fetch(url);
    } else {
      throw ApiException.invalid("Give either \"document\" or \"url\".");
    }
    String id = UUID.randomUUID().toString();
    kept.put(id, api);
    return new OpenApiOutline(
        id, api.title(), workspace.freeName(api.title()), api.server(), api.endpoints());
  }

  GeneratedManifest generate(OpenApiSelection selection) {
    OpenApiDraft draft = find(selection).draft(withValues(selection, Map.of()), null);
    return new GeneratedManifest(draft.text(), draft.notesWithPaging());
  }

  Multi<DraftEvent> probe(OpenApiTrial trial) {
    OpenApiImport api = find(trial.selection());
    Map<String, @Nullable Object> values = new HashMap<>();
    trial.values().forEach(given -> values.put(given.name(), given.value()));
    Selection selection = withValues(trial.selection(), values);
    ProbeOptions options =
        new ProbeOptions(requireNonNullElse(trial.maxProbes(), ProbeOptions.MAX_PROBES), false);
    return pool.stream((run, events) -> report(api, selection, options, run, events));
  }

  private static void report(
      OpenApiImport api,
      Selection selection,
      ProbeOptions options,
      ActiveRun run,
      Consumer<DraftEvent> events) {
    Secrets secrets = new Secrets();
    Consumer<Probe> show =
        probe ->
            events.accept(
                new SentEvent(Drafting.show(probe, secrets, EndpointProbes.isLogin(probe))));
    DraftEvent last;
    try (run) {
      events.accept(new DraftStartedEvent(run.id()));
      run.enter();
      last =
          new ImportedEvent(api.draft(selection, new EndpointProbes(run, options, secrets, show)));
    } catch (Failure failed) {
      last = new DraftFailedEvent(secrets.mask(failed.reason()));
    }
    events.accept(last);
  }

  private OpenApiImport fetch(String location) {
    HttpUrl url = HttpUrl.parse(location.strip());
    if (url == null) {
      throw ApiException.invalid("The URL must start with http:// or https://.");
    }
    OpenApiDownload download = new OpenApiDownload(url);
    try (ActiveRun run = pool.start()) {
      return run.sending(download.shown(), new Secrets(), () -> download.fetch(run));
    }
  }

  private OpenApiImport find(OpenApiSelection selection) {
    String document = selection.document();
    String outline = selection.outline();
    if (document != null) {
      return OpenApiImport.parse(document, FILE);
    } else if (outline == null) {
      throw ApiException.invalid("Give either \"document\" or \"outline\".");
    }
    OpenApiImport api = kept.getIfPresent(outline);
    if (api == null) {
      throw ApiException.notFound("This description is gone. List its endpoints again.");
    }
    return api;
  }

  private static Selection withValues(
      OpenApiSelection selection, Map<String, @Nullable Object> values) {
    return new Selection(
        selection.paths(), selection.baseUrl(), selection.authentication(), values);
  }
}
