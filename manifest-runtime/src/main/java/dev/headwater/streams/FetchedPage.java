package dev.headwater.streams;

import dev.headwater.http.Response;
import dev.headwater.paging.Next;
import dev.headwater.requests.Answer;
import dev.headwater.retry.Action;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answer to the request for a page. Its records are streamed out of its body. */
class FetchedPage implements AutoCloseable {
  private final Answer answer;
  private final @Nullable Object token;
  private final PageContent content;

  FetchedPage(Answer answer, @Nullable Object token, PageContent content) {
    this.answer = answer;
    this.token = token;
    this.content = content;
  }

  FetchedPage(FetchedPage other) {
    this(other.answer, other.token, other.content);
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

  void extractInto(PageRecords records) throws IOException {
    content.extract(response(), records);
  }

  /** Asks the paginator what follows. */
  Next next(long size, @Nullable Map<String, @Nullable Object> lastRecord) {
    return content.next(response(), token, size, lastRecord);
  }

  @Override
  public void close() {
    answer.close();
  }
}
