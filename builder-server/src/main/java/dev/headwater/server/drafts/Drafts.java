package dev.headwater.server.drafts;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Streams;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.DraftApi.Draft;
import dev.headwater.server.api.DraftApi.DraftChoices;
import dev.headwater.server.api.DraftApi.SentRequest;
import dev.headwater.server.api.RunApi.HttpExchange;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.workspace.DemoConnector;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.ManifestStore;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.tools.draft.ApiSample;
import dev.headwater.tools.draft.Choices;
import dev.headwater.tools.draft.PastedRequest;
import dev.headwater.tools.draft.ProposedConnector;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.value.NestedValues;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The latest drafts. They hold credentials, so they stay in memory until they become connectors.
 */
@Singleton
final class Drafts {
  private static final int MAX_DRAFTS = 16;

  /**
   * What a draft has learned, whatever the user chooses.
   *
   * @param sent the user's request, and then the probes
   */
  record Findings(PastedRequest pasted, ApiSample sample, List<SentRequest> sent) {
    /** The user's own request, after its redirects. */
    HttpExchange answer() {
      return Streams.findLast(sent.stream().filter(each -> each.number() == 0))
          .orElseThrow()
          .http();
    }

    List<SentRequest> probes() {
      return sent.stream().filter(each -> each.number() > 0).toList();
    }
  }

  private record Kept(Findings findings, ProposedConnector proposed) {}

  private final Workspace workspace;
  private final ManifestStore manifests;
  private final Environments environments;
  private final DemoConnector demo;
  private final Cache<String, Kept> kept =
      CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(MAX_DRAFTS).build();

  Drafts(
      Workspace workspace, ManifestStore manifests, Environments environments, DemoConnector demo) {
    this.workspace = workspace;
    this.manifests = manifests;
    this.environments = environments;
    this.demo = demo;
  }

  /** Makes a draft with the likeliest proposals. */
  Draft add(Findings findings) {
    return propose(UUID.randomUUID().toString(), findings, Choices.NONE);
  }

  Draft revise(String id, DraftChoices choices) {
    Map<Topic, String> chosen = new HashMap<>();
    choices.choices().forEach(choice -> chosen.put(choice.topic(), choice.proposal()));
    return propose(
        id,
        find(id).findings(),
        new Choices(
            chosen,
            requireNonNullElse(choices.streamName(), ""),
            requireNonNullElse(choices.cursorParameter(), ""),
            requireNonNullElse(choices.pageParameter(), ""),
            requireNonNullElse(choices.pageField(), "")));
  }

  /** Creates a connector with the draft's test values, and its manifest unless another is given. */
  ConnectorSummary adopt(String id, String name, @Nullable String text) {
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

  private Draft propose(String id, Findings findings, Choices choices) {
    ProposedConnector proposed = findings.sample().propose(choices, demo.info().url());
    kept.put(id, new Kept(findings, proposed));
    return new Draft(
        id,
        workspace.freeName(proposed.name()),
        proposed.streamName(),
        findings.answer(),
        proposed.questions(),
        proposed.records().stream().map(findings.pasted().secrets()::mask).toList(),
        proposed.secretInputs(),
        proposed.notes(),
        proposed.text(),
        findings.probes(),
        findings.sample().needsConsent(),
        findings.pasted().hasCredentials());
  }

  private Kept find(String id) {
    Kept draft = kept.getIfPresent(id);
    if (draft == null) {
      throw ApiException.notFound("This draft is gone. Send the request again.");
    }
    return draft;
  }
}
