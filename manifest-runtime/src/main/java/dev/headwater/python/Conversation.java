package dev.headwater.python;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.Level;
import dev.headwater.python.Frame.Kind;
import dev.headwater.run.Run;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The calls into one child. Any number of threads may call at once. Each waits for its own result,
 * and meanwhile answers what its call asks, which may take further calls.
 */
final class Conversation implements Child.Events {
  private static final Frame WAKE_UP = Frame.of(Kind.ABORT, 0, 0, Payload.NONE);
  private static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final Program program;
  private final Run run;
  private final Patience patience;
  private final Faults faults;
  private final Child child;
  private final AtomicLong ids = new AtomicLong();
  private final Map<Long, BlockingQueue<Frame>> inboxes = new ConcurrentHashMap<>();
  private final Map<Thread, Long> questions = new ConcurrentHashMap<>();
  private final Set<Long> running = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Function<Call, RuntimeException> ending;
  private volatile String lastPrinted = "";

  Conversation(Program program, Run run) {
    this.program = program;
    this.run = run;
    patience = new Patience(run.variables());
    faults = new Faults(program.file());
    child = new Child(program.interpreter().apply(run), this);
  }

  void begin() {
    child.listen();
  }

  Payload call(Call call) {
    long id = ids.incrementAndGet();
    BlockingQueue<Frame> inbox = new LinkedBlockingQueue<>();
    Map<String, @Nullable Object> envelope = Values.objectOf("operation", call.operation());
    envelope.put("target", call.target().id());
    envelope.put("config", run.config().version());
    envelope.put("arguments", call.arguments().value());
    long within = questions.getOrDefault(Thread.currentThread(), 0L);
    inboxes.put(id, inbox);
    patience.endWork();
    try {
      failIfEnded(call);
      Frame frame = Frame.of(Kind.CALL, id, within, Payload.of(envelope, call.arguments().data()));
      running.add(id);
      child.send(frame);
      return await(call, inbox);
    } catch (IOException unreadable) {
      throw call.target().failure("gave a value that cannot be read: " + unreadable.getMessage());
    } finally {
      // Removing takes turns with delivering, so that no question is left without a reply.
      inboxes.remove(id);
      inbox.forEach(this::abort);
      if (within != 0) {
        patience.beginWork();
      }
    }
  }

  private Payload await(Call call, BlockingQueue<Frame> inbox) throws IOException {
    Callbacks callbacks = new Callbacks(program, call);
    while (true) {
      Frame frame = next(call, inbox);
      switch (frame.kind) {
        case RESULT -> {
          return frame.payload();
        }
        case ERROR -> throw faults.raised(call, frame.payload().object());
        case QUESTION -> answer(frame, callbacks);
        default -> failIfEnded(call);
      }
    }
  }

  private Frame next(Call call, BlockingQueue<Frame> inbox) {
    try {
      for (long ticks = 0; ticks < patience.ticks(); ) {
        Frame frame = inbox.poll(Patience.TICK.toNanos(), TimeUnit.NANOSECONDS);
        if (frame != null) {
          return frame;
        }
        ticks += patience.engineIsBusy() ? 0 : 1;
      }
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
    end(remains -> any -> faults.hung(call, patience.limit(), remains));
    return WAKE_UP;
  }

  private void answer(Frame question, Callbacks callbacks) throws IOException {
    Thread thread = Thread.currentThread();
    Long outer = questions.put(thread, question.id);
    Frame reply = Frame.of(Kind.ABORT, question.id, 0, Payload.NONE);
    patience.beginWork();
    try {
      Question asked = Question.in(question);
      if (asked.kind().equals("target")) {
        patience.started();
      }
      Payload answer = callbacks.answer(asked.kind(), asked.payload());
      reply = Frame.of(Kind.ANSWER, question.id, 0, answer);
    } finally {
      patience.endWork();
      questions.compute(thread, (unused, inner) -> outer);
      child.send(reply);
    }
  }

  /** Ends a call that nobody waits for. A token that it has just rotated is still saved. */
  private void abort(Frame frame) {
    if (frame.kind != Kind.QUESTION) {
      return;
    }
    try {
      Question asked = Question.in(frame);
      if (asked.kind().equals(ConfigUpdate.KIND)) {
        ConfigUpdate.apply(run, asked.payload());
      }
    } catch (IOException | Failure unsaved) {
      log(Level.ERROR, "a component's change of the config is not saved: " + unsaved.getMessage());
    } catch (Cancelled stopped) {
      // It was saved, unless the listener that saves it is the one that has stopped.
    }
    child.send(Frame.of(Kind.ABORT, frame.id, 0, Payload.NONE));
  }

  private void failIfEnded(Call call) {
    Function<Call, RuntimeException> ended = ending;
    if (ended != null) {
      throw ended.apply(call);
    }
  }

  @Override
  public void received(Frame frame) throws IOException {
    switch (frame.kind) {
      case IMPORT -> {
        byte[] text = Child.module(String.valueOf(frame.payload().value()));
        child.send(Frame.of(Kind.ANSWER, frame.id, 0, Payload.of(null, text)));
      }
      case LOG -> {
        Payload entry = frame.payload();
        log(
            Level.valueOf(String.valueOf(entry.list().get(0))),
            String.valueOf(entry.list().get(1)));
      }
      default -> deliver(frame);
    }
  }

  private void deliver(Frame frame) {
    BlockingQueue<Frame> waiting =
        inboxes.computeIfPresent(
            frame.kind == Kind.QUESTION ? frame.parent : frame.id,
            (id, inbox) -> {
              inbox.add(frame);
              return inbox;
            });
    if (waiting == null) {
      abort(frame);
    }
    if (frame.kind != Kind.QUESTION) {
      synchronized (running) {
        running.remove(frame.id);
        running.notifyAll();
      }
    }
  }

  @Override
  public void printed(String line) {
    lastPrinted = line;
    log(Level.INFO, line);
  }

  private void log(Level level, String message) {
    patience.beginWork();
    try {
      run.log(level, message);
    } catch (RuntimeException stopped) {
      // A listener that has stopped says so again at the next event of a worker.
    } finally {
      patience.endWork();
    }
  }

  @Override
  public void ended() {
    child.awaitExit();
    end(remains -> call -> faults.died(call, remains, run.secrets().excerpt(lastPrinted, 300)));
  }

  @Override
  public void overflowed() {
    end(remains -> call -> Failure.outOfMemory());
  }

  void close() {
    awaitRunningCalls();
    end(remains -> call -> new Cancelled());
  }

  /** Gives calls that were cancelled a moment to unwind, or to announce a token that they got. */
  private void awaitRunningCalls() {
    boolean interrupted = Thread.interrupted();
    long deadline = System.nanoTime() + GRACE_NANOS;
    synchronized (running) {
      try {
        while (ending == null && !running.isEmpty() && deadline - System.nanoTime() > 0) {
          TimeUnit.NANOSECONDS.timedWait(running, deadline - System.nanoTime());
        }
      } catch (InterruptedException again) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Stops the child, and fails every call from now on. The first cause stands. */
  private synchronized void end(Function<Child.Remains, Function<Call, RuntimeException>> cause) {
    if (ending == null) {
      ending = cause.apply(child.stop());
      inboxes.values().forEach(inbox -> inbox.add(WAKE_UP));
    }
  }
}
