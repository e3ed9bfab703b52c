package dev.headwater.server.runs;

import dev.headwater.protocol.Message;
import dev.headwater.server.api.RunEvent;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Passes on what a run reports until it has finished, and stops a run that reports too much. */
final class RunOutput implements RunObserver {
  private static final int MAX_MB = 128;

  private final ActiveRun run;
  private final RunObserver observer;
  private long characters;
  private boolean finished;

  RunOutput(ActiveRun run, RunObserver observer) {
    this.run = run;
    this.observer = observer;
  }

  /** Whatever a thread that is still unwinding reports after the last event is dropped. */
  @Override
  public void event(RunEvent event) {
    if (!finished) {
      count(event);
      observer.event(event);
      finished = event instanceof RunEvent.FinishedEvent;
    }
  }

  @Override
  public void message(Message message) {
    event(RunEvents.message(message));
    if (!finished) {
      observer.message(message);
    }
  }

  @Override
  public void slice(Map<String, @Nullable Object> descriptor) {
    if (!finished) {
      observer.slice(descriptor);
    }
  }

  /** Events wait in memory for a slow browser. Messages and checkpoints hold their data twice. */
  private void count(RunEvent event) {
    if (event instanceof RunEvent.MessageEvent message) {
      characters += 2L * message.line().length();
    } else if (event instanceof RunEvent.CheckpointEvent checkpoint) {
      characters += 2L * checkpoint.state().length();
    } else if (event instanceof RunEvent.ExchangeEvent exchange
        && exchange.http().responseBody() != null) {
      characters += exchange.http().responseBody().text().length();
    }
    if (characters > MAX_MB << 20) {
      run.stop("the run was stopped at the server's limit of " + MAX_MB + " MB of results");
    }
  }
}
