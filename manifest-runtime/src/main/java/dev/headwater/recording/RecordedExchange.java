package dev.headwater.recording;

import dev.headwater.http.Body;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Spool;
import java.io.IOException;
import java.util.function.Supplier;
import okhttp3.Headers;

/**
 * A request and what came of it.
 *
 * @param status 0 if no whole response arrived
 * @param problem why none did, or empty
 */
record RecordedExchange(
    RecordedRequest request, int status, Headers headers, Supplier<byte[]> body, String problem) {
  Response answer(Request asked) throws IOException {
    if (status == 0) {
      throw new IOException(problem);
    }
    return new Response(
        asked, status, headers, new Body(Spool.of(body.get()), Body.charsetOf(headers)));
  }
}
