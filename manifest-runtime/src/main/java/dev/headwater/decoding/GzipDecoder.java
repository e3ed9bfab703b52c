package dev.headwater.decoding;

import dev.headwater.http.Body;
import dev.headwater.http.Response;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import dev.headwater.value.FieldPath;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

@Component(
    "Unpacks a gzip file for another decoder. A body that is not gzip is passed on as it is.")
record GzipDecoder(@Field("Reads what was packed.") Decoder decoder) implements Decoder {
  @Override
  public BodyFormat format() {
    return decoder.format();
  }

  @Override
  public List<String> pathToDocuments() {
    return decoder.pathToDocuments();
  }

  @Override
  public void documents(Body body, Consumer<@Nullable Object> sink) throws IOException {
    decoder.documents(unpacked(body), sink);
  }

  @Override
  public void select(Body body, FieldPath path, Consumer<@Nullable Object> sink)
      throws IOException {
    decoder.select(unpacked(body), path, sink);
  }

  @Override
  public void roots(Body body, Consumer<@Nullable Object> sink) throws IOException {
    decoder.roots(unpacked(body), sink);
  }

  @Override
  public @Nullable Object view(Body body) throws IOException {
    return decoder.view(unpacked(body));
  }

  @Override
  public Decoder in(Response response, Context context) {
    return new GzipDecoder(decoder.in(response, context));
  }

  // A server may pack a .gz file once more, and not say so.
  private static Body unpacked(Body body) throws IOException {
    return body.gunzipped().gunzipped();
  }
}
