package dev.headwater.decoding;

import dev.headwater.http.Response;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.value.FieldPath;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A response as a {@link Decoder} reads it. Each call reads the body anew. */
public record DecodedResponse(Response response, Decoder decoder, Context context) {
  public Scope scope() {
    return context.scope();
  }

  public void documents(Consumer<@Nullable Object> sink) throws IOException {
    atWork().documents(response.body(), sink);
  }

  public void select(FieldPath path, Consumer<@Nullable Object> sink) throws IOException {
    atWork().select(response.body(), path, sink);
  }

  public void roots(Consumer<@Nullable Object> sink) throws IOException {
    atWork().roots(response.body(), sink);
  }

  public @Nullable Object view() throws IOException {
    return atWork().view(response.body());
  }

  private Decoder atWork() {
    return decoder.in(response, context);
  }
}
