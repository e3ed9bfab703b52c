package dev.headwater.jobs;

import dev.headwater.decoding.DecodedResponse;
import dev.headwater.decoding.Decoder;
import dev.headwater.decoding.HeaderView;
import dev.headwater.decoding.UnreadableResponse;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.records.Extractor;
import dev.headwater.requests.HttpRequester;
import dev.headwater.requests.JudgedResponse;
import dev.headwater.requests.RequestSender;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of the requests about a job. */
record JobCall(Location location, RequestSender sender, Decoder decoder) {
  static JobCall open(HttpRequester requester, Decoder decoder, Context context) {
    return new JobCall(requester.location(), requester.open(context), decoder);
  }

  static @Nullable JobCall openIfAny(
      @Nullable HttpRequester requester, Decoder decoder, Context context) {
    return requester == null ? null : open(requester, decoder, context);
  }

  JudgedResponse send(Context sliced, Slice slice) {
    return sender.lookUp(sliced, slice);
  }

  /** The same for a request whose failure no response filter can make harmless. */
  JudgedResponse require(Context sliced, Slice slice) {
    JudgedResponse answer = send(sliced, slice);
    Response response = answer.response();
    if (!response.isOk()) {
      answer.close();
      throw Failure.system(
          location,
          "%s returned %s, and the job cannot go on without its answer"
              .formatted(response.request(), response.status()));
    }
    return answer;
  }

  List<@Nullable Object> extract(Extractor extractor, Response response, Context context) {
    List<@Nullable Object> values = new ArrayList<>();
    try {
      extractor.extract(new DecodedResponse(response, decoder, context), values::add);
    } catch (IOException unreadable) {
      throw new UnreadableResponse(location, response, unreadable, context.run().secrets());
    }
    return values;
  }

  /** A response as later templates see it. It outlives the response's body. */
  Map<String, @Nullable Object> remember(Response response, Context context) {
    Map<String, @Nullable Object> fields =
        Values.copyObject(Values.objectOrEmpty(view(response, context)));
    Request request = response.request();
    fields.putIfAbsent("headers", HeaderView.of(response));
    fields.putIfAbsent(
        "request",
        Map.of(
            "method", request.method(), "url", request.url().toString(), "body", request.body()));
    return fields;
  }

  // Airbyte's runtime reads these as JSON whatever the decoder, so manifests count on that.
  private @Nullable Object view(Response response, Context context) {
    try {
      return Decoder.json().view(response.body());
    } catch (IOException notJson) {
      try {
        return new DecodedResponse(response, decoder, context).view();
      } catch (IOException unreadable) {
        throw new UnreadableResponse(location, response, unreadable, context.run().secrets());
      }
    }
  }
}
