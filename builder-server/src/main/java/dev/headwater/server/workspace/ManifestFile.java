package dev.headwater.server.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.PluginSet;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.run.Doubt;
import dev.headwater.run.Remedy;
import dev.headwater.server.api.Position;
import dev.headwater.server.api.RunApi.FieldChange;
import dev.headwater.server.api.RunEvent;
import dev.headwater.value.Json;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a manifest is, which decides the files that it may name and how places in it are shown.
 *
 * @param plugins what supplies its custom components
 */
public record ManifestFile(Path path, PluginSet plugins) {
  public ManifestFile with(PluginSet other) {
    return new ManifestFile(path, other);
  }

  public Node parse(String text) {
    return Documents.parse(text.startsWith("\uFEFF") ? text.substring(1) : text, path.toString());
  }

  public Manifest load(Node document) {
    return Manifest.load(document, plugins);
  }

  public boolean holds(Location location) {
    return location.file().equals(path.toString());
  }

  public Position position(@Nullable Location location) {
    Location place = requireNonNullElse(location, Location.of(path.toString()));
    return new Position(shorten(place.file()), place.line(), place.column());
  }

  public RunEvent.DoubtEvent describe(Doubt doubt) {
    Remedy remedy = doubt.remedy();
    return new RunEvent.DoubtEvent(
        doubt.stream(),
        doubt.code().toString(),
        shorten(doubt.evidence()),
        doubt.cure(),
        position(doubt.location()),
        doubt.reading(),
        remedy == null
            ? null
            : new FieldChange(remedy.title(), remedy.field(), Json.print(remedy.value())));
  }

  public String messageOf(Failure failure) {
    return shorten(String.valueOf(failure.getMessage()));
  }

  /** Takes the folder off each path in a message. */
  public String shorten(String message) {
    return message.replace(path.getParent() + path.getFileSystem().getSeparator(), "");
  }
}
