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
import dev.headwater.server.workspace.TestFolders;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records each stream's latest read, to replay it offline or to save it as a test. */
@Singleton
public final class RecentReads {
  private static final int MAX_READS = 32;

  private final TestFolders tests;
  private final Cache<Key, KeptRead> reads =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(MAX_READS)
          .<Key, KeptRead>removalListener(removed -> removed.getValue().recorder().close())
          .build();

  private record Key(String connector, List<String> streams, boolean offline) {}

  private record KeptRead(
      String connector, String runId, Recorder recorder, Supplier<Recording> recording) {}

  RecentReads(TestFolders tests) {
    this.tests = tests;
  }

  public ReadRecorder live(String connector, List<String> streams) {
    return new RecordedRead(new Key(connector, streams, false), null, false);
  }

  /** Answers from the streams' latest live read, or else from a saved test that has them. */
  public ReadRecorder offline(String connector, List<String> streams) {
    Key key = new Key(connector, streams, true);
    for (List<String> read : List.of(streams, List.<String>of())) {
      KeptRead kept = reads.getIfPresent(new Key(connector, read, false));
      if (kept != null) {
        return new RecordedRead(key, kept.recording(), false);
      }
    }
    for (Path folder : tests.of(connector).values()) {
      try {
        Recording saved = RecordingFolder.open(folder).recording();
        List<String> has = saved.request().only();
        if (has.isEmpty() || (!streams.isEmpty() && has.containsAll(streams))) {
          return new RecordedRead(key, () -> saved, true);
        }
      } catch (Failure broken) {
        // Running the tests reports it, and another may serve.
      }
    }
    throw ApiException.notFound("Nothing is recorded yet. Switch Offline off and read once.");
  }

  /** Returns how the saved test falls short of the read, if it does. */
  @Nullable String save(String connector, String runId, Path folder, Path manifest) {
    for (KeptRead kept : reads.asMap().values()) {
      if (kept.connector().equals(connector) && kept.runId().equals(runId)) {
        return kept.recorder().save(kept.recording().get(), folder, manifest);
      }
    }
    throw ApiException.notFound("That read is not kept. Read again, and let it finish.");
  }

  private final class RecordedRead implements ReadRecorder {
    private final Key key;
    private final @Nullable Supplier<Recording> source;
    private final boolean withRecordedConfig;
    private @Nullable Recorder recorder;
    private boolean kept;

    RecordedRead(Key key, @Nullable Supplier<Recording> source, boolean withRecordedConfig) {
      this.key = key;
      this.source = source;
      this.withRecordedConfig = withRecordedConfig;
    }

    @Override
    public Connector connect(
        Connector.Builder builder, Manifest manifest, Node.Mapping config, Secrets secrets) {
      if (source == null) {
        recorder = new Recorder(manifest, config, Clock.systemUTC());
        return recorder.attachTo(builder).build();
      }
      Recording answers = source.get();
      Node.Mapping inputs = withRecordedConfig ? answers.config() : config;
      recorder = new Recorder(manifest, inputs, answers.clock());
      return answers.connect(recorder.attachTo(builder.config(inputs)), secrets);
    }

    @Override
    public void keep(String id, ReadRequest request, Secrets secrets) {
      Recorder done = requireNonNull(recorder);
      if (!done.isEmpty()) {
        // Made on demand, since it takes a rehearsal and most reads are never replayed.
        Supplier<Recording> recording = Suppliers.memoize(() -> done.finish(request, secrets));
        reads.put(key, new KeptRead(key.connector(), id, done, recording));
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
