package dev.headwater.server.runs;

import dev.headwater.failure.Location;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.MessageWriter;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.Doubt;
import dev.headwater.run.Problem;
import dev.headwater.run.Secrets;
import dev.headwater.server.api.RunApi.DiscoveredStream;
import dev.headwater.server.api.RunApi.MessageKind;
import dev.headwater.server.api.RunApi.TemplateValue;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.editing.ManifestFile;
import dev.headwater.streams.Stream;
import dev.headwater.value.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The events that each show one of the engine's values. */
final class RunEvents {
  private static final int MAX_TEMPLATE_VALUE_LENGTH = 2_000;

  private RunEvents() {}

  static RunEvent message(Message message) {
    Map<String, @Nullable Object> json = MessageWriter.toJson(message);
    MessageKind kind = MessageKind.valueOf(String.valueOf(json.get("type")));
    String line = Json.print(json);
    if (message instanceof Message.RecordMessage record) {
      return new RunEvent.MessageEvent(
          kind, line, record.stream().name(), Json.print(record.data()));
    } else if (message instanceof Message.StateMessage state) {
      Map.Entry<StreamId, @Nullable Object> only =
          state.checkpoint().streams().entrySet().iterator().next();
      return new RunEvent.MessageEvent(
          kind, line, only.getKey().name(), Json.print(only.getValue()));
    }
    return new RunEvent.MessageEvent(kind, line, null, null);
  }

  static RunEvent.DoubtEvent doubt(Doubt doubt, ManifestFile file) {
    return new RunEvent.DoubtEvent(
        doubt.stream(),
        doubt.code().toString(),
        file.shorten(doubt.evidence()),
        doubt.cure(),
        file.position(doubt.location()));
  }

  static RunEvent failure(String stream, Problem problem, ManifestFile file) {
    Location place = problem.location();
    String prefix = place + ": ";
    String message =
        problem.message().startsWith(prefix)
            ? problem.message().substring(prefix.length())
            : problem.message();
    return new RunEvent.FailureEvent(
        stream.isEmpty() ? null : stream,
        file.shorten(message),
        place == null ? null : file.position(place),
        problem.stackTrace().isEmpty() ? null : problem.stackTrace());
  }

  static RunEvent catalog(List<Stream.Description> streams) {
    List<DiscoveredStream> discovered = new ArrayList<>();
    for (Stream.Description stream : streams) {
      String cursor = stream.cursorField().isEmpty() ? null : stream.cursorField();
      discovered.add(
          new DiscoveredStream(
              stream.name(), Json.print(stream.schema()), stream.primaryKey(), cursor));
    }
    return new RunEvent.CatalogEvent(discovered);
  }

  static RunEvent templates(Map<Location, @Nullable Object> rendered, Secrets secrets) {
    List<TemplateValue> values = new ArrayList<>();
    rendered.forEach(
        (place, value) -> {
          String json =
              Masking.cut(Json.print(secrets.maskValue(value)), MAX_TEMPLATE_VALUE_LENGTH);
          values.add(new TemplateValue(place.line(), place.column(), json));
        });
    return new RunEvent.TemplatesEvent(values);
  }
}
