package dev.headwater.python;

import dev.headwater.run.Run;
import dev.headwater.time.Ticker;
import dev.headwater.value.Values;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers the questions of one call: with its own callbacks, or else as any call would. */
final class Callbacks {
  private static final Duration LONGEST_SLEEP = Duration.ofHours(1);

  private final Program program;
  private final Call call;
  private final Run run;
  private double secondsSlept;

  Callbacks(Program program, Call call) {
    this.program = program;
    this.call = call;
    this.run = call.context().run();
  }

  Payload answer(String kind, Payload question) {
    if (!kind.equals("sleep")) {
      secondsSlept = 0;
    }
    Callback own = call.callbacks().get(kind);
    if (own != null) {
      return own.answer(call.context(), question);
    }
    return switch (kind) {
      case "program" -> Payload.of(program());
      case "target" -> Payload.of(call.target().reference());
      case "config" -> Payload.of(List.of(run.config().version(), run.config().snapshot()));
      case ConfigUpdate.KIND -> ConfigUpdate.apply(run, question);
      case "sleep" -> sleep(question.value() instanceof Number time ? time.doubleValue() : 0);
      case HttpBridge.KIND -> HttpBridge.lookUp(call.target(), call.context(), question);
      case "body" -> LentBodies.piece(run, call.target(), question);
      default -> throw new IllegalStateException("Python asked for " + kind);
    };
  }

  private Map<String, @Nullable Object> program() {
    Map<String, @Nullable Object> value = Values.objectOf("source", program.source());
    value.put("file", program.file());
    Clock clock = run.clock();
    Instant now = clock.instant();
    if (clock.equals(Clock.fixed(now, clock.getZone()))) {
      value.put("now", ChronoUnit.MICROS.between(Instant.EPOCH, now));
    }
    return value;
  }

  private Payload sleep(double seconds) {
    secondsSlept += seconds;
    if (secondsSlept > LONGEST_SLEEP.toSeconds()) {
      throw call.target()
          .failure("would sleep for more than an hour with no request or record in between");
    }
    run.pause(Ticker.seconds(seconds), call.target().className() + " sleeps");
    return Payload.NONE;
  }
}
