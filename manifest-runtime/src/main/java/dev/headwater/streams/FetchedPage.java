package dev.headwater.streams;

import dev.headwater.decoding.DecodedResponse;
import dev.headwater.decoding.UnreadableResponse;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.paging.Page;
import dev.headwater.paging.PageResult;
import dev.headwater.records.Extractor;
import dev.headwater.requests.JudgedResponse;
import dev.headwater.retry.Action;
import dev.headwater.value.Fingerprint;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The response to the request for a page, and what its retriever finds in it. */
class FetchedPage implements AutoCloseable {
  private final PagedSlice slice;
  private final JudgedResponse answer;
  private final @Nullable Object token;

  FetchedPage(PagedSlice slice, JudgedResponse answer, @Nullable Object token) {
    this.slice = slice;
    this.answer = answer;
    this.token = token;
  }

  FetchedPage(FetchedPage other) {
    this(other.slice, other.answer, other.token);
  }

  Response response() {
    return answer.response();
  }

  Action action() {
    return answer.action();
  }

  /** The token that it was requested with. */
  @Nullable Object token() {
    return token;
  }

  /** Streams the records out of the body. */
  void extractInto(PageRecords records) throws IOException {
    Extractor extractor = slice.retriever().recordSelector().extractor();
    if (extractor == slice.unfiltered()) {
      records.countAndTake(values -> extract(extractor, values));
    } else {
      extract(slice.unfiltered(), records::count);
      records.take(values -> extract(extractor, values));
    }
  }

  void extract(Extractor extractor, Consumer<@Nullable Object> values) throws IOException {
    extractor.extract(decoded(), values);
  }

  private DecodedResponse decoded() {
    return new DecodedResponse(response(), slice.retriever().decoder(), slice.context());
  }

  /** What templates see as {@code response}. */
  @Nullable Object view() {
    try {
      return decoded().view();
    } catch (IOException unreadable) {
      throw unreadable(unreadable);
    }
  }

  /** Asks the paginator what follows. */
  PageResult next(long size, @Nullable Map<String, @Nullable Object> lastRecord) {
    return slice.paginator().next(asRead(size, lastRecord), token, slice.context().scope());
  }

  Page asRead(long size, @Nullable Map<String, @Nullable Object> lastRecord) {
    return new Page(response(), this::view, size, lastRecord);
  }

  /** Of the request and its records, to tell later whether the page has changed. */
  String digest() {
    Request request = response().request();
    String asked = slice.context().run().secrets().mask(request + request.body());
    long[] hash = {Fingerprint.extend(0, asked)};
    if (!slice.unfiltered().isRepeatable()) {
      return HexFormat.of().toHexDigits(Fingerprint.mix(hash[0], response().body().fingerprint()));
    }
    try {
      extract(slice.unfiltered(), value -> hash[0] = Fingerprint.extend(hash[0], value));
    } catch (IOException unreadable) {
      throw unreadable(unreadable);
    }
    return HexFormat.of().toHexDigits(hash[0]);
  }

  Failure unreadable(IOException cause) {
    Location requester = slice.retriever().requester().location();
    return new UnreadableResponse(requester, response(), cause, slice.context().run().secrets());
  }

  @Override
  public void close() {
    answer.close();
  }
}
