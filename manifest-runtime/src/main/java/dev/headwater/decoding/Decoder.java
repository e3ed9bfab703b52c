package dev.headwater.decoding;

import dev.headwater.http.Body;
import dev.headwater.http.Response;
import dev.headwater.run.Context;
import dev.headwater.value.FieldPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a body as a series of documents, such as the rows of a table. An {@code IOException} says
 * why the body is unreadable. An empty body has no documents.
 */
public interface Decoder {

  List<Class<?>> COMPONENTS =
      List.of(
          JsonDecoder.class,
          JsonlDecoder.class,
          JsonItemsDecoder.class,
          CsvDecoder.class,
          XmlDecoder.class,
          IterableDecoder.class,
          GzipDecoder.class,
          ZipfileDecoder.class);

  static Decoder json() {
    return new JsonDecoder();
  }

  static Decoder xml() {
    return new XmlDecoder();
  }

  /** Passes on each document in turn. The receiver may change it. */
  void documents(Body body, Consumer<@Nullable Object> sink) throws IOException;

  /** Passes on the records at a path in each document, as {@link RecordsAtPath} defines them. */
  default void select(Body body, FieldPath path, Consumer<@Nullable Object> sink)
      throws IOException {
    documents(body, document -> RecordsAtPath.select(document, path, sink));
  }

  /** Passes on the values that a JSONPath starts from. They are read-only. */
  default void roots(Body body, Consumer<@Nullable Object> sink) throws IOException {
    documents(body, sink);
  }

  /** What templates see as {@code response}: the first document, read-only. */
  default @Nullable Object view(Body body) throws IOException {
    List<@Nullable Object> first = new ArrayList<>(1);
    documents(
        body,
        document -> {
          if (first.isEmpty()) {
            first.add(document);
          }
        });
    return first.isEmpty() ? Map.of() : first.get(0);
  }

  default BodyFormat format() {
    return BodyFormat.OTHER;
  }

  /** The keys that lead from the body to its documents, where they lie inside it. */
  default List<String> pathToDocuments() {
    return List.of();
  }

  /** This decoder at work in a run, where it can warn and see the response that a body is from. */
  default Decoder in(Response response, Context context) {
    return this;
  }
}
