package dev.headwater.sync.capture.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.cli.Shell;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.Message.ErrorTrace;
import dev.headwater.protocol.Message.LogMessage;
import dev.headwater.protocol.Message.RecordMessage;
import dev.headwater.protocol.Message.StateMessage;
import dev.headwater.protocol.Message.StatusTrace;
import dev.headwater.protocol.Message.UnknownMessage;
import dev.headwater.protocol.MessageReader;
import dev.headwater.time.Ticker;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What one run of {@code source-database} printed. */
record Printed(int exit, String out, List<Message> messages) {
  /** Asserts that stdout has only messages, and stderr nothing. */
  static Printed by(Map<String, String> environment, String... arguments) {
    return by(new ByteArrayOutputStream(), environment, arguments);
  }

  static Printed by(
      ByteArrayOutputStream out, Map<String, String> environment, String... arguments) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        SourceRunner.run(
            Stream.concat(Stream.of("source-database"), Stream.of(arguments))
                .toArray(String[]::new),
            new Shell(environment, out, new PrintStream(err, true, UTF_8), false, Ticker.SYSTEM));
    String text = out.toString(UTF_8);
    List<Message> messages =
        text.lines().map(line -> MessageReader.read(line.getBytes(UTF_8), "the source")).toList();
    assertThat(err.toString(UTF_8)).isEmpty();
    assertThat(messages).doesNotContainNull().noneMatch(UnknownMessage.class::isInstance);
    return new Printed(exit, text, messages);
  }

  <T> List<T> all(Class<T> type) {
    return messages.stream().filter(type::isInstance).map(type::cast).toList();
  }

  Printed succeeds() {
    assertThat(exit).as(out).isZero();
    return this;
  }

  Printed fails(Failure.Kind kind, String... texts) {
    assertThat(exit).as(out).isEqualTo(1);
    ErrorTrace first = all(ErrorTrace.class).get(0);
    assertThat(first.message()).contains(texts);
    assertThat(first.kind()).isEqualTo(kind);
    assertThat(first.stackTrace()).isEmpty();
    return this;
  }

  /** Such as "orders 1 new" or "orders 2 deleted". */
  List<String> records() {
    return all(RecordMessage.class).stream()
        .map(
            record ->
                "%s %s %s"
                    .formatted(
                        record.stream().name(),
                        record.data().get("id"),
                        record.data().get("_ab_cdc_deleted_at") == null
                            ? record.data().get("note")
                            : "deleted"))
        .toList();
  }

  List<String> statuses(String stream) {
    return all(StatusTrace.class).stream()
        .filter(trace -> trace.stream().isCalled(stream))
        .map(trace -> trace.status().name())
        .toList();
  }

  List<String> logs() {
    return all(LogMessage.class).stream().map(log -> log.level() + " " + log.message()).toList();
  }

  Checkpoint state() {
    List<StateMessage> states = all(StateMessage.class);
    return states.get(states.size() - 1).checkpoint();
  }
}
