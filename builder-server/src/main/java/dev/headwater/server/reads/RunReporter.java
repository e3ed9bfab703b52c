package dev.headwater.server.reads;

import dev.headwater.failure.Location;
import dev.headwater.protocol.Message.Level;
import dev.headwater.run.Doubt;
import dev.headwater.run.Listener;
import dev.headwater.run.Problem;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.RunApi.LogLevel;
import dev.headwater.server.api.RunApi.TemplateValue;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.runs.ExchangeView;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.value.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Reports a run's logs, warnings and failures, and what its templates last gave. */
final class RunReporter implements Listener {
  private static final int MAX_TEMPLATE_VALUE_LENGTH = 2_000;

  private final ManifestFile file;
  private final Secrets secrets;
  private final RunOutput output;
  private final Map<Location, @Nullable Object> templates = new LinkedHashMap<>();

  RunReporter(ManifestFile file, Secrets secrets, RunOutput output) {
    this.file = file;
    this.secrets = secrets;
    this.output = output;
  }

  @Override
  public void log(Level level, String message) {
    output.event(
        new RunEvent.LogEvent(
            LogLevel.valueOf(level.name()),
            file.shorten(secrets.mask(message)),
            output.elapsedMs()));
  }

  @Override
  public void estimated(String stream, long records) {
    output.event(new RunEvent.EstimateEvent(stream, records));
  }

  @Override
  public void limitReached(String stream, String limit) {
    output.event(new RunEvent.LimitEvent(stream, limit));
  }

  @Override
  public void doubted(Doubt doubt) {
    log(Level.WARN, doubt.message());
    output.event(file.describe(doubt));
  }

  @Override
  public void failed(String stream, Problem problem) {
    Location place = problem.location();
    String message = Strings.CS.removeStart(problem.message(), place + ": ");
    output.event(
        new RunEvent.FailureEvent(
            stream.isEmpty() ? null : stream,
            file.shorten(message),
            place == null ? null : file.position(place),
            problem.stackTrace().isEmpty() ? null : problem.stackTrace()));
  }

  @Override
  public synchronized void rendered(Location template, @Nullable Object value) {
    templates.put(template, value);
  }

  synchronized void reportTemplates() {
    List<TemplateValue> values = new ArrayList<>();
    templates.forEach(
        (place, value) -> {
          if (file.holds(place)) {
            String json =
                ExchangeView.cut(Json.print(secrets.maskValue(value)), MAX_TEMPLATE_VALUE_LENGTH);
            values.add(new TemplateValue(place.line(), place.column(), json));
          }
        });
    output.event(new RunEvent.TemplatesEvent(values));
  }
}
