package dev.headwater.tools.draft;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Limits;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.run.Limit;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.run.Problem;
import dev.headwater.tools.draft.plan.Plan;
import dev.headwater.tools.draft.plan.RecordSource;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.probe.Page;
import dev.headwater.tools.draft.probe.PlanReader;
import dev.headwater.tools.draft.probe.Walk;
import dev.headwater.tools.draft.probe.Walk.Ending;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Tries a plan by writing it as a manifest and reading with that, so what works here works later.
 */
final class EngineReader implements PlanReader {
  private static final String STREAM = "probe";

  private final BiConsumer<ManifestDraft, StreamDraft> request;
  private final ProbeTransport transport;
  private final RequestEdits unchanged;
  private @Nullable Problem problem;

  /**
   * Takes what writes the request into a stream, with its base URL, credentials and test values.
   */
  EngineReader(BiConsumer<ManifestDraft, StreamDraft> request, ProbeTransport transport) {
    this.request = request;
    this.transport = transport;
    ManifestDraft manifest = new ManifestDraft(STREAM);
    StreamDraft stream = manifest.addStream(STREAM);
    request.accept(manifest, stream);
    unchanged = new RequestEdits(stream);
  }

  /** Sends the request as it is, and returns the answer whatever its status and format. */
  Page sendOwnRequest() throws IOException {
    read(Plan.of(RecordSource.WHOLE_RESPONSE), 1, Probe.OWN_REQUEST);
    Page page = transport.latest();
    Exception fault = transport.fault();
    if (page != null && !Thread.currentThread().isInterrupted()) {
      return page;
    } else if (fault instanceof IOException broken && !Thread.currentThread().isInterrupted()) {
      throw broken;
    } else if (fault instanceof Failure refused) {
      throw refused;
    }
    throw problem == null ? new Cancelled() : Failure.config(null, problem.message());
  }

  @Override
  public Walk read(Plan plan, int pages, String purpose) {
    ManifestDraft manifest = new ManifestDraft(STREAM);
    StreamDraft stream = manifest.addStream(STREAM);
    request.accept(manifest, stream);
    PlanWriter.write(plan, manifest, stream);
    transport.beginRead(purpose);
    Pages collected = new Pages();
    Outcome outcome = run(manifest, pages, collected);
    if (Thread.currentThread().isInterrupted()) {
      transport.stop("probing was stopped");
      return Walk.NOT_SENT;
    }
    Page latest = transport.latest();
    Ending ending =
        switch (outcome) {
          case COMPLETE, LIMITED -> collected.ended ? Ending.LAST_PAGE : Ending.ENOUGH_PAGES;
          case FAILED -> Ending.FAILED;
          case CANCELLED -> latest == null ? Ending.OUT_OF_PROBES : Ending.FAILED;
        };
    return new Walk(List.copyOf(collected.pages), ending, ending == Ending.FAILED ? latest : null);
  }

  private Outcome run(ManifestDraft manifest, int pages, Listener listener) {
    Node.Mapping config =
        (Node.Mapping) Documents.parseJson(Json.print(manifest.values), "config", 1);
    try (Connector connector =
        Connector.builder(Manifest.load(Documents.parse(manifest.text(), "draft")))
            .config(config)
            .transport(transport)
            .listener(listener)
            .build()) {
      try {
        return connector.read(ReadRequest.ALL.withLimits(new Limits(Long.MAX_VALUE, pages, 1)));
      } catch (Failure unusable) {
        problem = connector.describe(unusable);
        return Outcome.FAILED;
      }
    }
  }

  @Override
  public int probesLeft() {
    return transport.probesLeft();
  }

  @Override
  public String whyStopped() {
    return transport.whyStopped();
  }

  @Override
  public boolean isConstant(Slot slot) {
    return unchanged.isConstant(slot);
  }

  /** Pairs the records that the engine finds with the response that they came from. */
  private final class Pages implements Listener {
    private final List<Page> pages = new ArrayList<>();
    private final List<Map<String, @Nullable Object>> records = new ArrayList<>();
    private boolean ended;

    @Override
    public void record(String stream, Map<String, @Nullable Object> data) {
      records.add(Values.copyObject(data));
    }

    @Override
    public void pageRead(Origin origin, long extracted, long kept) {
      if (origin.reading().equals(STREAM)) {
        pages.add(Objects.requireNonNull(transport.latest()).withRecords(List.copyOf(records)));
        records.clear();
      }
    }

    @Override
    public void pagingStopped(Origin origin, String reason) {
      ended = true;
    }

    @Override
    public void limitReached(String stream, Limit limit) {
      ended = false;
    }

    @Override
    public void failed(String stream, Problem failure) {
      problem = failure;
    }
  }
}
