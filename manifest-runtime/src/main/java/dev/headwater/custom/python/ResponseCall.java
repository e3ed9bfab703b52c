package dev.headwater.custom.python;

import dev.headwater.decoding.DecodedResponse;
import dev.headwater.decoding.Decoder;
import dev.headwater.http.Body;
import dev.headwater.http.Response;
import dev.headwater.http.Spool;
import dev.headwater.python.Callback;
import dev.headwater.python.Payload;
import dev.headwater.python.PythonObject;
import dev.headwater.python.Responses;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call about a response, during which the retriever's decoder is at Python's service. */
final class ResponseCall {
  private final PythonObject target;
  private final DecodedResponse source;
  private final List<Batches> decoded = new ArrayList<>();
  private final List<Batches.Sealed> documents = new ArrayList<>();

  /** Carries the reason why the response is unreadable out of the call. */
  private static final class Unreadable extends RuntimeException {
    private final IOException reason;

    Unreadable(IOException reason) {
      super(reason);
      this.reason = reason;
    }
  }

  ResponseCall(PythonObject target, DecodedResponse source) {
    this.target = target;
    this.source = source;
  }

  /** What {@code decoders.of} takes. Python reads JSON itself, which saves a crossing. */
  static Object describe(Decoder decoder) {
    if (decoder instanceof PythonDecoder python) {
      return python.object().reference();
    }
    return decoder.equals(Decoder.json()) ? "json" : "engine";
  }

  /** Runs an operation that gives one value. */
  Payload ask(String operation, Map<String, @Nullable Object> arguments) throws IOException {
    return run(operation, arguments, Map.of());
  }

  /** Runs an operation that gives many. */
  void stream(String operation, Consumer<@Nullable Object> sink) throws IOException {
    Callback values = Batches.receiver(target, sink);
    values.answer(source.context(), run(operation, Map.of(), Map.of("values", values)));
  }

  private Payload run(
      String operation, Map<String, @Nullable Object> given, Map<String, Callback> more)
      throws IOException {
    Map<String, @Nullable Object> arguments =
        Values.objectOf("decoder", describe(source.decoder()));
    arguments.putAll(given);
    Map<String, Callback> callbacks = new HashMap<>(more);
    callbacks.put("decode", (context, question) -> decode(question));
    callbacks.put("batch", (context, place) -> batch(numberAt(place, 0), numberAt(place, 1)));
    callbacks.put(
        "unreadable",
        (context, words) -> {
          throw new Unreadable(new IOException(String.valueOf(words.value())));
        });
    try {
      return Responses.call(
          target,
          source.context(),
          operation,
          arguments,
          source.response(),
          Responses.WHOLE,
          callbacks);
    } catch (Unreadable unreadable) {
      throw unreadable.reason;
    } finally {
      decoded.forEach(Batches::close);
    }
  }

  /** Decodes the call's response, or else the body of one that the component got for itself. */
  private Payload decode(Payload question) {
    Batches batches = new Batches();
    decoded.add(batches);
    Response held = source.response();
    try (Body other = new Body(Spool.of(question.data()), null)) {
      Body body = Boolean.TRUE.equals(question.value()) ? held.body() : other;
      source.decoder().in(held, source.context()).documents(body, batches::add);
    } catch (IOException unreadable) {
      throw new Unreadable(unreadable);
    }
    documents.add(batches.seal());
    return batch(documents.size() - 1, 0);
  }

  private Payload batch(int decoding, int number) {
    Payload batch = documents.get(decoding).get(number);
    return Payload.of(
        batch.value() == null ? null : List.of((long) decoding, batch.value()), batch.data());
  }

  private static int numberAt(Payload place, int index) {
    return place.list().get(index) instanceof Number number ? number.intValue() : 0;
  }
}
