package dev.headwater.python;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.run.Run;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A run's Python. The first call starts it, and a start that failed is not tried again. */
final class Host implements Run.Resource {
  private final Program program;
  private final Run run;
  private final ReentrantLock starting = new ReentrantLock();
  private volatile @Nullable Conversation conversation;
  private volatile boolean closed;
  private @Nullable Failure refusal;

  Host(Program program, Run run) {
    this.program = program;
    this.run = run;
  }

  Payload call(Call call) {
    Conversation started = conversation;
    return (started == null ? start(call) : started).call(call);
  }

  private Conversation start(Call call) {
    try {
      starting.lockInterruptibly();
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
    try {
      Conversation started = conversation;
      if (started != null) {
        return started;
      }
      if (refusal == null) {
        try {
          return open();
        } catch (Failure failed) {
          refusal = failed;
        }
      }
      throw refusal.location() != null
          ? refusal
          : new Failure(refusal.code(), call.target().location(), refusal.reason());
    } finally {
      starting.unlock();
    }
  }

  private Conversation open() {
    Conversation opened = new Conversation(program, run);
    opened.begin();
    conversation = opened;
    if (closed) {
      opened.close();
    }
    return opened;
  }

  @Override
  public void close() {
    closed = true;
    Conversation started = conversation;
    if (started != null) {
      started.close();
    }
  }
}
