package dev.headwater.sync.progress;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.Doubt;
import dev.headwater.secret.Secrets;
import dev.headwater.sync.store.RunRecord.StreamRun;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where one run says how it is getting on. Any thread may write to it or watch it. */
public final class Progress {
  private final RunListener listener;
  private final Secrets secrets;
  private final Map<StreamId, StreamProgress> inOrder = new LinkedHashMap<>();
  private final Map<StreamId, StreamProgress> byId = new ConcurrentHashMap<>();
  private final Set<StreamId> withPrivateFields = ConcurrentHashMap.newKeySet();
  private final List<RunMessage> errors = new CopyOnWriteArrayList<>();

  public Progress(RunListener listener, Secrets secrets) {
    this.listener = listener;
    this.secrets = secrets;
  }

  /** A stream's figures. The first call makes it part of the run. */
  public StreamProgress of(StreamId stream) {
    StreamProgress known = byId.get(stream);
    return known == null ? add(stream) : known;
  }

  private synchronized StreamProgress add(StreamId stream) {
    return byId.computeIfAbsent(stream, id -> inOrder.computeIfAbsent(id, StreamProgress::new));
  }

  public synchronized List<StreamProgress> streams() {
    return List.copyOf(inOrder.values());
  }

  /**
   * Counts these records as committed, unless the commit throws.
   *
   * @param commit stores the new figures of each stream that has new records or doubts
   */
  public void count(Map<StreamId, Volume> volumes, Consumer<List<StreamRun>> commit) {
    Map<StreamProgress, StreamRun> figures = new HashMap<>();
    volumes.forEach((id, volume) -> figures.put(of(id), of(id).committedWith(volume)));
    for (StreamProgress stream : streams()) {
      if (stream.hasUnrecordedDoubts()) {
        figures.putIfAbsent(stream, stream.committed());
      }
    }
    commit.accept(List.copyOf(figures.values()));
    figures.forEach(StreamProgress::committedAs);
  }

  /** Hides the secrets of the connection itself. */
  public String mask(String text) {
    return secrets.mask(text);
  }

  public void backlog(Backlog backlog) {
    listener.backlog(backlog);
  }

  public void notice(String text) {
    report(new RunMessage(Level.INFO, null, null, text));
  }

  public void warn(String text) {
    report(new RunMessage(Level.WARN, null, null, text));
  }

  public void warn(Failure warning) {
    warn(String.valueOf(warning.getMessage()));
  }

  /** A doubt's evidence may quote a record, and is kept in the history. */
  public void withholdEvidence(StreamId stream) {
    withPrivateFields.add(stream);
  }

  public void doubt(StreamId stream, Doubt doubt) {
    String evidence =
        withPrivateFields.contains(stream)
            ? "the evidence may quote a private field, so only a test read shows it"
            : secrets.mask(doubt.evidence());
    String cure = secrets.mask(doubt.cure());
    Doubt shown = new Doubt(doubt.stream(), doubt.code(), doubt.location(), evidence, cure);
    of(stream).doubt(shown);
    warn(shown.message());
  }

  /** Fails the run, and the stream if the error is one stream's. */
  public void fail(Failure.Code code, @Nullable StreamId stream, String reason) {
    report(RunMessage.error(code, stream, reason));
  }

  /** Tells the listener. An error also fails the run, and its stream if it has one. */
  public void report(RunMessage message) {
    String text = secrets.mask(message.text());
    Failure.Code code = message.code();
    String explained = code == null ? text : listener.explain(code, text);
    RunMessage shown =
        new RunMessage(
            message.level(),
            code,
            message.stream(),
            explained,
            message.details().stream().map(secrets::mask).toList());
    if (message.level() == Level.ERROR) {
      errors.add(shown);
      if (message.stream() != null) {
        of(message.stream()).fail();
      }
    }
    listener.message(shown);
  }

  /** What has failed, in order. */
  public List<RunMessage> errors() {
    return List.copyOf(errors);
  }
}
