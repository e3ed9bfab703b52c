package dev.headwater.custom.python;

import dev.headwater.decoding.DecodedResponse;
import dev.headwater.decoding.Decoder;
import dev.headwater.http.Body;
import dev.headwater.http.Response;
import dev.headwater.python.PythonObject;
import dev.headwater.run.Context;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@code Decoder} of the CDK, which gets the status and the headers with the body. */
record PythonDecoder(PythonObject object) implements Decoder {
  @Override
  public Decoder in(Response response, Context context) {
    return (body, sink) -> {
      // Inside a GzipDecoder or a ZipfileDecoder, the body is not the response's own.
      Response seen = new Response(response.request(), response.status(), response.headers(), body);
      new ResponseCall(object, new DecodedResponse(seen, this, context))
          .stream("pages.decode", sink);
    };
  }

  @Override
  public void documents(Body body, Consumer<@Nullable Object> sink) {
    throw new IllegalStateException("a Python decoder reads only in a response");
  }
}
