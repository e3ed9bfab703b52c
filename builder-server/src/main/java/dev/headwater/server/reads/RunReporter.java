package dev.headwater.server.reads;

import static java.lang.Integer.parseInt;

import dev.headwater.failure.Location;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.Message.Status;
import dev.headwater.run.Doubt;
import dev.headwater.run.Limit;
import dev.headwater.run.Listener;
import dev.headwater.run.Problem;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.Position;
import dev.headwater.server.api.RunApi.LimitKind;
import dev.headwater.server.api.RunApi.LogLevel;
import dev.headwater.server.api.RunApi.RunWarningKind;
import dev.headwater.server.api.RunApi.TemplateValue;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.runs.ExchangeView;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.value.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Reports a run's logs, warnings and failures, and what its templates last gave. */
final class RunReporter implements Listener {
  private static final int MAX_TEMPLATE_VALUE_LENGTH = 2_000;
  private static final Duration SHORTEST_WAIT_SHOWN = Duration.ofMillis(500);
  private static final Pattern PLACE = Pattern.compile("([^\\s:]+):([0-9]{1,9}):([0-9]{1,9}): ");

  private final ManifestFile file;
  private final Secrets secrets;
  private final RunOutput output;
  private final Map<Location, @Nullable Object> templates = new LinkedHashMap<>();
  // A test read takes one stream at a time.
  private volatile @Nullable String current;
  private volatile boolean sawErrorInAnswer;

  RunReporter(ManifestFile file, Secrets secrets, RunOutput output) {
    this.file = file;
    this.secrets = secrets;
    this.output = output;
  }

  @Override
  public void status(String stream, Status status) {
    if (status == Status.STARTED) {
      current = stream;
    }
  }

  @Override
  public void log(Level level, String message) {
    String shown = writeLog(level, message);
    if (level == Level.WARN) {
      Matcher place = PLACE.matcher(shown);
      Position position =
          place.lookingAt()
              ? new Position(place.group(1), parseInt(place.group(2)), parseInt(place.group(3)))
              : null;
      String words = position == null ? shown : shown.substring(place.end());
      output.event(new RunEvent.WarningEvent(RunWarningKind.ENGINE, current, words, position));
    }
  }

  boolean sawErrorInAnswer() {
    return sawErrorInAnswer;
  }

  void waiting(Duration duration, String cause) {
    if (duration.compareTo(SHORTEST_WAIT_SHOWN) >= 0) {
      output.event(new RunEvent.WaitEvent(file.shorten(cause), duration.toMillis()));
    }
  }

  private String writeLog(Level level, String message) {
    String shown = file.shorten(secrets.mask(message));
    output.event(new RunEvent.LogEvent(LogLevel.valueOf(level.name()), shown, output.elapsedMs()));
    return shown;
  }

  @Override
  public void tokenKept(Location authenticator) {
    output.event(new RunEvent.RotationEvent(file.position(authenticator)));
  }

  @Override
  public void estimated(String stream, long records) {
    output.event(new RunEvent.EstimateEvent(stream, records));
  }

  @Override
  public void limitReached(String stream, Limit limit) {
    output.event(
        new RunEvent.LimitEvent(
            stream, limit.toString(), LimitKind.valueOf(limit.kind().name()), limit.amount()));
  }

  @Override
  public void doubted(Doubt doubt) {
    if (doubt.code() == Doubt.Code.ERROR_IN_ANSWER) {
      sawErrorInAnswer = true;
    }
    writeLog(Level.WARN, doubt.message());
    output.event(file.describe(doubt));
  }

  @Override
  public void hinted(Doubt hint) {
    output.event(file.describe(hint));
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
