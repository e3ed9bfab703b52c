package dev.headwater.python;

import dev.headwater.failure.Cancelled;
import dev.headwater.protocol.Message.Level;
import dev.headwater.python.Frame.Kind;
import dev.headwater.run.Run;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.Map;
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

  private final Program program;
  private final Run run;
  private final Patience patience;
  private final Faults faults;
  private final Child child;
  private final AtomicLong ids = new AtomicLong();
  private final Map<Long, BlockingQueue<Frame>> inboxes = new ConcurrentHashMap<>();
  private final Map<Thread, Long> questions = new ConcurrentHashMap<>();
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
      child.send(Frame.of(Kind.CALL, id, within, Payload.of(envelope, call.arguments().data())));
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
      Payload asked = question.payload();
      Payload answer =
          callbacks.answer(
              String.valueOf(asked.list().get(0)), Payload.of(asked.list().get(1), asked.data()));
      reply = Frame.of(Kind.ANSWER, question.id, 0, answer);
    } finally {
      patience.endWork();
      questions.compute(thread, (unused, inner) -> outer);
      child.send(reply);
    }
  }

  private void abort(Frame frame) {
    if (frame.kind == Kind.QUESTION) {
      child.send(Frame.of(Kind.ABORT, frame.id, 0, Payload.NONE));
    }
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
    inboxes.compute(
        frame.kind == Kind.QUESTION ? frame.parent : frame.id,
        (id, inbox) -> {
          if (inbox == null) {
            abort(frame);
          } else {
            inbox.add(frame);
          }
          return inbox;
        });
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
    end(remains -> call -> faults.died(call, remains, lastPrinted));
  }

  void close() {
    end(remains -> call -> new Cancelled());
  }

  /** Stops the child, and fails every call from now on. The first cause stands. */
  private synchronized void end(Function<Child.Remains, Function<Call, RuntimeException>> cause) {
    if (ending == null) {
      ending = cause.apply(child.stop());
      inboxes.values().forEach(inbox -> inbox.add(WAKE_UP));
    }
  }
}
