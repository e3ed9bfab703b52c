package dev.headwater.server.recorded;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Failure;
import dev.headwater.recording.Recorder;
import dev.headwater.recording.Recording;
import dev.headwater.recording.RecordingFolder;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.runs.EditorInput;
import dev.headwater.server.workspace.TestFolders;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records each stream's latest read, to replay it offline or to save it as a test. */
@Singleton
public final class RecentReads {
  private static final int MAX_READS = 64;

  private final TestFolders tests;
  private final Cache<Key, KeptRead> reads =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(MAX_READS)
          .<Key, KeptRead>removalListener(removed -> removed.getValue().recorder().close())
          .build();

  /** Each kind is kept apart, so that only a good read replaces a good one. */
  private enum Kind {
    GOOD,
    FAILED,
    REPLAYED
  }

  /** A read from a state sends other requests, so it does not replace one from the start. */
  private record Key(
      String connector, String environment, List<String> streams, boolean fromState, Kind kind) {}

  private record KeptRead(
      Key key, String runId, long nanos, Recorder recorder, Supplier<Recording> recording) {
    Answers asAnswers() {
      String what = key.streams().isEmpty() ? "all streams" : String.join(", ", key.streams());
      String name =
          (key.kind() == Kind.FAILED ? "the failed read of " : "the last good read of ") + what;
      return new Answers(name, key.streams(), recording, false);
    }
  }

  RecentReads(TestFolders tests) {
    this.tests = tests;
  }

  public ReadRecorder live(EditorInput input, List<String> streams) {
    return new RecordedRead(input, streams, List.of());
  }

  /** Answers a read from the first recording that has all of its requests. */
  public ReadRecorder replay(EditorInput input, List<String> streams) {
    List<Answers> candidates = candidates(input, streams);
    if (candidates.isEmpty()) {
      throw ApiException.notFound("Nothing is recorded yet. Switch Offline off and read once.");
    }
    return new RecordedRead(input, streams, candidates);
  }

  /** The same for a run that may need no request, and so no recording. */
  public ReadRecorder offline(EditorInput input) {
    List<Answers> candidates = candidates(input, List.of());
    return new RecordedRead(
        input, List.of(), candidates.isEmpty() ? List.of(Answers.NONE) : candidates);
  }

  /** Returns how the saved test falls short of the read, if it does. */
  @Nullable String save(String connector, String runId, Path folder, Path manifest) {
    for (KeptRead kept : reads.asMap().values()) {
      if (kept.key().connector().equals(connector) && kept.runId().equals(runId)) {
        return kept.recorder().save(kept.recording().get(), folder, manifest);
      }
    }
    throw ApiException.notFound("That read is not kept. Read again, and let it finish.");
  }

  /** In the order of preference: good reads of these streams come first, and failed reads last. */
  private List<Answers> candidates(EditorInput input, List<String> streams) {
    List<Answers> good = new ArrayList<>(latest(input, Kind.GOOD));
    good.addAll(saved(input.connector()));
    good.sort(Comparator.comparing(answers -> !answers.covers(streams)));
    List<Answers> all = new ArrayList<>(good);
    if (good.size() > 1) {
      all.add(Answers.joining(good));
    }
    all.addAll(latest(input, Kind.FAILED));
    return all;
  }

  private List<Answers> latest(EditorInput input, Kind kind) {
    return reads.asMap().values().stream()
        .filter(
            kept ->
                kept.key().equals(keyOf(input, kept.key().streams(), kept.key().fromState(), kind)))
        .sorted(Comparator.comparingLong(KeptRead::nanos).reversed())
        .map(KeptRead::asAnswers)
        .toList();
  }

  private List<Answers> saved(String connector) {
    List<Answers> saved = new ArrayList<>();
    tests
        .of(connector)
        .forEach(
            (name, folder) -> {
              try {
                Recording test = RecordingFolder.open(folder).recording();
                saved.add(
                    new Answers("the saved test " + name, test.request().only(), () -> test, true));
              } catch (Failure broken) {
                // Running the tests reports it, and another may serve.
              }
            });
    return saved;
  }

  private static Key keyOf(EditorInput input, List<String> streams, boolean fromState, Kind kind) {
    return new Key(input.connector(), input.environment(), streams, fromState, kind);
  }

  private final class RecordedRead implements ReadRecorder {
    private final EditorInput input;
    private final List<String> streams;
    private final List<Answers> candidates;
    private @Nullable Answers source;
    private @Nullable Recorder recorder;
    private boolean kept;

    /** With no candidates, it is live. */
    RecordedRead(EditorInput input, List<String> streams, List<Answers> candidates) {
      this.input = input;
      this.streams = streams;
      this.candidates = candidates;
    }

    @Override
    public @Nullable String choose(
        Manifest manifest, Node.Mapping config, Consumer<Connector> trial) {
      if (candidates.isEmpty()) {
        return null;
      }
      // If none serves, the first one's failure says what has changed since it was recorded.
      source =
          candidates.stream()
              .filter(answers -> candidates.size() == 1 || answers.serve(manifest, config, trial))
              .findFirst()
              .orElse(candidates.get(0));
      return source.name();
    }

    @Override
    public Connector connect(
        Connector.Builder builder, Manifest manifest, Node.Mapping config, Secrets secrets) {
      if (source == null) {
        recorder = new Recorder(manifest, config, Clock.systemUTC());
        return recorder.attachTo(builder).build();
      }
      Recording answers = source.recording().get();
      Node.Mapping inputs = source.config(config);
      recorder = new Recorder(manifest, inputs, answers.clock());
      return answers.connect(recorder.attachTo(builder.config(inputs)), secrets);
    }

    @Override
    public void keep(String id, ReadRequest request, boolean failed, Secrets secrets) {
      Recorder done = requireNonNull(recorder);
      if (!done.isEmpty()) {
        // Made on demand, since it takes a rehearsal and most reads are never replayed.
        Supplier<Recording> recording = Suppliers.memoize(() -> done.finish(request, secrets));
        Kind live = failed ? Kind.FAILED : Kind.GOOD;
        Key key =
            keyOf(
                input, streams, !request.states().isEmpty(), source == null ? live : Kind.REPLAYED);
        reads.put(key, new KeptRead(key, id, System.nanoTime(), done, recording));
        kept = true;
      }
    }

    @Override
    public void release() {
      if (recorder != null && !kept) {
        recorder.close();
      }
    }
  }
}
