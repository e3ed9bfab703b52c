package dev.headwater.engine;

import dev.headwater.document.Node;
import dev.headwater.manifest.Deferred;
import dev.headwater.streams.StreamEntry;
import java.util.List;
import java.util.Map;

/** One stream of a manifest, which can be read alone and with changes to its definition. */
public final class IsolatedStream {
  private final Manifest manifest;
  private final Deferred<? extends StreamEntry> entry;

  IsolatedStream(Manifest manifest, Deferred<? extends StreamEntry> entry) {
    this.manifest = manifest;
    this.entry = entry;
  }

  public String name() {
    return entry.peek("name");
  }

  /** What is written, with its references resolved. */
  public Node definition() {
    return entry.node();
  }

  /** The manifest with this definition as its only stream, which reads one slice at a time. */
  public Manifest manifestWith(Node definition) {
    return new Manifest(
        manifest.location(),
        manifest.written(),
        manifest.version(),
        manifest.description(),
        List.of(entry.rewritten(definition, false).as(StreamEntry.class)),
        List.of(),
        manifest.spec(),
        manifest.check(),
        ConcurrencyLevel.one(manifest.location()),
        manifest.maxConcurrentAsyncJobCount(),
        manifest.apiBudget(),
        Map.of(),
        null,
        null,
        null);
  }
}
