package dev.headwater.server.drafts;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.DraftApi.Draft;
import dev.headwater.server.api.DraftApi.DraftRequest;
import dev.headwater.server.api.DraftApi.PlaceholderValue;
import dev.headwater.server.api.DraftApi.SentRequest;
import dev.headwater.server.api.DraftEvent;
import dev.headwater.server.api.DraftEvent.DraftFailedEvent;
import dev.headwater.server.api.DraftEvent.DraftStartedEvent;
import dev.headwater.server.api.DraftEvent.DraftedEvent;
import dev.headwater.server.api.DraftEvent.IncompleteEvent;
import dev.headwater.server.api.DraftEvent.SentEvent;
import dev.headwater.server.api.RunApi.BodyText;
import dev.headwater.server.api.RunApi.HttpExchange;
import dev.headwater.server.runs.ActiveRun;
import dev.headwater.server.runs.ExchangeView;
import dev.headwater.server.runs.RunPool;
import dev.headwater.tools.curl.CurlCommand;
import dev.headwater.tools.curl.MissingValues;
import dev.headwater.tools.curl.Placeholder;
import dev.headwater.tools.draft.ApiSample;
import dev.headwater.tools.draft.PastedRequest;
import dev.headwater.tools.draft.Probe;
import dev.headwater.tools.draft.ProbeOptions;
import io.smallrye.mutiny.Multi;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Sends a pasted request and its probes as one run, and shows them masked. */
@Singleton
record Drafting(RunPool pool, Drafts drafts) {
  // A draft keeps up to 25 probes, and each revision carries them all.
  private static final int MAX_PROBE_BODY_LENGTH = 1 << 16;

  /** This cannot ask for values, so without any a dollar sign is text, as in a password. */
  Draft create(DraftRequest request) {
    PastedRequest pasted =
        request.values() == null
            ? new PastedRequest(CurlCommand.parseAsText(request.command()), request.login())
            : parse(request);
    try (ActiveRun run = pool.start()) {
      return draft(pasted, optionsOf(request), run, sent -> {});
    }
  }

  Multi<DraftEvent> stream(DraftRequest request) {
    ProbeOptions options = optionsOf(request);
    try {
      PastedRequest pasted = parse(request);
      return pool.stream((run, events) -> report(pasted, options, run, events));
    } catch (MissingValues missing) {
      return Multi.createFrom().item(new IncompleteEvent(missing.placeholders()));
    }
  }

  private void report(
      PastedRequest pasted, ProbeOptions options, ActiveRun run, Consumer<DraftEvent> events) {
    DraftEvent last;
    try (run) {
      events.accept(new DraftStartedEvent(run.id()));
      last =
          new DraftedEvent(draft(pasted, options, run, sent -> events.accept(new SentEvent(sent))));
    } catch (ApiException failed) {
      last = new DraftFailedEvent(failed.error().message());
    } catch (Failure failed) {
      last = new DraftFailedEvent(pasted.secrets().mask(failed.reason()));
    }
    events.accept(last);
  }

  private Draft draft(
      PastedRequest pasted, ProbeOptions options, ActiveRun run, Consumer<SentRequest> progress) {
    List<SentRequest> sent = new ArrayList<>();
    Consumer<SentRequest> keep = progress.andThen(sent::add);
    ApiSample sample =
        run.sending(
            pasted.request(),
            pasted.secrets(),
            () ->
                ApiSample.take(
                    pasted,
                    run,
                    options,
                    probe -> keep.accept(show(probe, pasted.secrets(), false))));
    return drafts.add(new Drafts.Findings(pasted, sample, List.copyOf(sent)));
  }

  private static PastedRequest parse(DraftRequest request) {
    Map<Placeholder, String> values = new HashMap<>();
    for (PlaceholderValue given :
        requireNonNullElse(request.values(), List.<PlaceholderValue>of())) {
      values.put(given.placeholder(), given.value());
    }
    return new PastedRequest(CurlCommand.parse(request.command(), values::get), request.login());
  }

  private static ProbeOptions optionsOf(DraftRequest request) {
    return new ProbeOptions(
        requireNonNullElse(request.maxProbes(), ProbeOptions.MAX_PROBES),
        Boolean.TRUE.equals(request.repeatPost()));
  }

  static SentRequest show(Probe probe, Secrets secrets, boolean isLogin) {
    HttpExchange http = new ExchangeView(secrets).of(probe.exchange(), isLogin);
    return new SentRequest(
        probe.number(),
        secrets.mask(probe.purpose()),
        probe.number() == 0 ? http : shortened(http));
  }

  private static HttpExchange shortened(HttpExchange http) {
    BodyText body = http.responseBody();
    if (body == null || body.text().length() <= MAX_PROBE_BODY_LENGTH) {
      return http;
    }
    return new HttpExchange(
        http.method(),
        http.url(),
        http.requestHeaders(),
        http.requestBody(),
        http.status(),
        http.responseHeaders(),
        new BodyText(ExchangeView.cut(body.text(), MAX_PROBE_BODY_LENGTH), body.bytes(), true),
        http.problem(),
        http.elapsedMs(),
        http.curl());
  }
}
