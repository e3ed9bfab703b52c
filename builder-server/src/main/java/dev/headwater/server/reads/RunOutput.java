package dev.headwater.server.reads;

import dev.headwater.protocol.Message;
import dev.headwater.protocol.MessageWriter;
import dev.headwater.protocol.StreamId;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.RunApi.BodyText;
import dev.headwater.server.api.RunApi.MessageKind;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.runs.ActiveRun;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Passes on what a run reports until it has finished, and stops a run that reports too much. */
final class RunOutput {
  private static final int MAX_MB = 128;
  private static final int LARGE_RECORD = 1 << 20;

  private final ActiveRun run;
  private final Secrets secrets;
  private final RunObserver observer;
  private final long began = System.nanoTime();
  private long characters;
  private boolean finished;

  RunOutput(ActiveRun run, Secrets secrets, RunObserver observer) {
    this.run = run;
    this.secrets = secrets;
    this.observer = observer;
  }

  long elapsedMs() {
    return Duration.ofNanos(System.nanoTime() - began).toMillis();
  }

  /** Whatever a thread that is still unwinding reports after the last event is dropped. */
  synchronized void event(RunEvent event) {
    if (!finished) {
      count(event);
      observer.event(event);
      finished = event instanceof RunEvent.FinishedEvent;
    }
  }

  synchronized void message(Message message) {
    if (message instanceof Message.RecordMessage record) {
      long size = textIn(record.data());
      if (size > LARGE_RECORD) {
        run.requireRoomFor(size);
      }
      run.endDecodingTurn();
    }
    Message shown = masked(message);
    event(describe(shown));
    if (!finished) {
      observer.message(shown);
    }
  }

  synchronized void slice(Map<String, @Nullable Object> descriptor) {
    if (!finished) {
      observer.slice(descriptor);
    }
  }

  private Message masked(Message message) {
    if (message instanceof Message.ControlMessage control) {
      return new Message.ControlMessage(
          Values.objectOrEmpty(secrets.maskValue(control.config())), control.emittedAt());
    } else if (message instanceof Message.LogMessage log) {
      return new Message.LogMessage(log.level(), secrets.mask(log.message()), log.stackTrace());
    }
    return message;
  }

  private static RunEvent describe(Message message) {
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

  /** The browser keeps all of a run's results. */
  private void count(RunEvent event) {
    characters += sizeOf(event);
    if (characters > MAX_MB << 20) {
      run.stop("the run was stopped at the server's limit of " + MAX_MB + " MB of results");
    }
  }

  /** The characters of users' data in an event. Messages and checkpoints hold theirs twice. */
  static long sizeOf(RunEvent event) {
    if (event instanceof RunEvent.MessageEvent message) {
      return 2L * message.line().length();
    } else if (event instanceof RunEvent.CheckpointEvent checkpoint) {
      return 2L * checkpoint.state().length();
    } else if (event instanceof RunEvent.ExchangeEvent exchange) {
      return 2 * sizeOf(exchange.http().requestBody()) + sizeOf(exchange.http().responseBody());
    }
    return 0;
  }

  /** About how long a value's JSON is, with an allowance for what each object takes as a map. */
  private static long textIn(@Nullable Object value) {
    if (value instanceof Map<?, ?> object) {
      return 24 + textIn(object.keySet()) + textIn(object.values());
    } else if (value instanceof Collection<?> items) {
      return items.stream().mapToLong(RunOutput::textIn).sum();
    }
    return value instanceof String text ? text.length() + 3 : 8;
  }

  private static long sizeOf(@Nullable BodyText body) {
    return body == null ? 0 : body.text().length();
  }
}
