package dev.headwater.decoding;

import dev.headwater.http.Body;
import dev.headwater.http.Response;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import dev.headwater.value.FieldPath;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

@Component("Reads each file of a zip archive with another decoder.")
record ZipfileDecoder(@Field("Reads each file.") Decoder decoder) implements Decoder {
  @Override
  public void documents(Body body, Consumer<@Nullable Object> sink) throws IOException {
    eachFile(body, file -> decoder.documents(file, sink));
  }

  @Override
  public void select(Body body, FieldPath path, Consumer<@Nullable Object> sink)
      throws IOException {
    eachFile(body, file -> decoder.select(file, path, sink));
  }

  @Override
  public void roots(Body body, Consumer<@Nullable Object> sink) throws IOException {
    eachFile(body, file -> decoder.roots(file, sink));
  }

  @Override
  public Decoder in(Response response, Context context) {
    return new ZipfileDecoder(decoder.in(response, context));
  }

  private static void eachFile(Body body, IOConsumer<Body> reader) throws IOException {
    if (body.bytes().size() > 0) {
      ZipArchive.forEachFile(body, (name, file) -> reader.accept(file.gunzipped()));
    }
  }
}
