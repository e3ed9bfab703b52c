package dev.headwater.doubts;

import static dev.headwater.doubts.SliceEvidence.nameOf;

import dev.headwater.decoding.BodyFormat;
import dev.headwater.failure.Failure;
import dev.headwater.http.Response;
import dev.headwater.run.Context;
import dev.headwater.run.Doubt;
import dev.headwater.run.Doubts.Grounds;
import dev.headwater.value.Json;
import java.util.Optional;
import java.util.Set;

/** Weighs the errors that a read goes past: those with a successful status, and those ignored. */
record ErrorEvidence(ExpectedResponse expected, Context context) {
  private static final int MAX_QUOTE_LENGTH = 500;
  // No Content and Not Modified.
  private static final Set<Integer> NOTHING_TO_READ = Set.of(204, 304);

  void refuseOtherFormat(Response response) {
    if (expected.format() == BodyFormat.CSV || expected.format() == BodyFormat.XML) {
      Object object = AbridgedBody.jsonObjectIn(response.body());
      if (object != null && !isDecidedByFilter(response)) {
        throw refusal(response, "JSON in place of " + expected.format(), Json.print(object));
      }
    }
  }

  Failure explainNull(Response response, Failure fault) {
    AnswerError error =
        AnswerError.in(new ResponseMetadata(response, expected, 0), expected.path(), true);
    return error == null || isDecidedByFilter(response)
        ? fault
        : refusal(response, "errors and null for a record", error.words());
  }

  /** Returns whether the response holds an error. */
  boolean weigh(ResponseMetadata metadata, long found) {
    AnswerError error = AnswerError.in(metadata, expected.path(), found > 0);
    if (error != null && !isDecidedByFilter(metadata.response())) {
      report(error, metadata.response(), found);
    }
    return error != null;
  }

  void ignored(Response response) {
    if (NOTHING_TO_READ.contains(response.status())) {
      return;
    }
    Grounds grounds =
        new Grounds(
            "%s returned %s, which a response filter ignores, so it gave no records"
                .formatted(nameOf(response), response.status()),
            "make sure that such an answer means that there is nothing to read");
    context
        .run()
        .doubts()
        .weak()
        .suspect(
            context.origin(),
            Doubt.Code.ERROR_IGNORED,
            expected.requester(),
            () -> Optional.of(grounds));
  }

  /** Whether the manifest has its own verdict on a response. */
  private boolean isDecidedByFilter(Response response) {
    return expected.errorHandler().judge(response, context).byFilter();
  }

  private void report(AnswerError error, Response response, long found) {
    if (error.isGraphQl() && found == 0) {
      throw refusal(response, "errors and no records", error.words());
    }
    context.doubt(
        Doubt.Code.ERROR_IN_ANSWER,
        expected.requester(),
        "%s returned %s with an error: %s"
            .formatted(nameOf(response), response.status(), quote(error.words())),
        "add a response filter that says whether such an answer fails, is retried or is ignored");
  }

  private Failure refusal(Response response, String what, String words) {
    return Failure.system(
        expected.requester(),
        "%s returned %s with %s: %s; to retry or ignore such an answer, add a response filter"
            .formatted(response.request(), response.status(), what, quote(words)));
  }

  private String quote(String words) {
    return context.run().secrets().excerpt(words, MAX_QUOTE_LENGTH);
  }
}
