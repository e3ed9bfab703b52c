package dev.headwater.airbyte;

import dev.headwater.document.Node;
import dev.headwater.engine.ReadRequest;
import dev.headwater.protocol.CatalogEntry;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.run.Selection;
import dev.headwater.streams.Stream;

/** Converts between the protocol's catalogs and the engine's streams. */
public final class Catalogs {
  private Catalogs() {}

  /** Reads a configured catalog. The output of {@code discover} is accepted as one too. */
  public static ReadRequest.Catalog read(Node file) {
    Node.Sequence entries = CatalogEntry.nodesIn(file);
    return new ReadRequest.Catalog(
        entries.items().stream().map(Catalogs::selection).toList(), entries.location());
  }

  public static OfferedStream offer(Stream.Description stream, boolean resumable) {
    return OfferedStream.of(
        stream.name(),
        stream.schema(),
        stream.primaryKey(),
        stream.cursorField(),
        stream.cursorIsFixed(),
        resumable,
        stream.hasFiles());
  }

  private static Selection selection(Node node) {
    CatalogEntry entry = CatalogEntry.read(node);
    OfferedStream stream = entry.stream();
    return new Selection(stream.id().name(), entry.cursor(), stream.declaredSchema());
  }
}
