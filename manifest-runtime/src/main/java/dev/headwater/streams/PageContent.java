package dev.headwater.streams;

import dev.headwater.decoding.UnreadableResponse;
import dev.headwater.failure.Failure;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.paging.Next;
import dev.headwater.paging.Page;
import dev.headwater.records.Extractor;
import dev.headwater.run.Context;
import dev.headwater.value.Fingerprint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a retriever finds in a page: its records, its view for templates, and the next page. */
final class PageContent {
  private final SimpleRetriever retriever;
  private final Context context;
  private final Extractor extractor;
  private final Extractor unfiltered;

  PageContent(SimpleRetriever retriever, Context context) {
    this.retriever = retriever;
    this.context = context;
    extractor = retriever.recordSelector().extractor();
    unfiltered = extractor.unfiltered();
  }

  void extract(Response response, PageRecords records) throws IOException {
    if (unfiltered == extractor) {
      extractWith(extractor, response, records::countAndTake);
    } else {
      extractWith(unfiltered, response, records::count);
      extractWith(extractor, response, records::take);
    }
  }

  /** All that the extractor finds, at once. */
  List<@Nullable Object> values(Response response) throws IOException {
    List<@Nullable Object> values = new ArrayList<>();
    extractWith(extractor, response, values::add);
    return values;
  }

  /** What templates see as {@code response}. */
  @Nullable Object view(Response response) {
    try {
      return retriever.decoder().view(response.body());
    } catch (IOException unreadable) {
      throw unreadable(response, unreadable);
    }
  }

  Next next(
      Response response,
      @Nullable Object token,
      long size,
      @Nullable Map<String, @Nullable Object> lastRecord) {
    Page page = new Page(response, () -> view(response), size, lastRecord);
    return retriever.paginator().next(page, token, context.scope());
  }

  /** Of the request and its records, to tell later whether the page has changed. */
  String digest(Response response) {
    Request request = response.request();
    long[] hash = {Fingerprint.extend(0, context.run().secrets().mask(request + request.body()))};
    try {
      extractWith(unfiltered, response, value -> hash[0] = Fingerprint.extend(hash[0], value));
    } catch (IOException unreadable) {
      throw unreadable(response, unreadable);
    }
    return HexFormat.of().toHexDigits(hash[0]);
  }

  Failure unreadable(Response response, IOException cause) {
    return new UnreadableResponse(
        retriever.requester().location(), response, cause, context.run().secrets());
  }

  private void extractWith(Extractor chosen, Response response, Consumer<@Nullable Object> values)
      throws IOException {
    chosen.extract(retriever.decoder(), response.body(), context.scope(), values);
  }
}
