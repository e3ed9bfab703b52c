package dev.headwater.http;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.Headers;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Keeps responses on disk for one run, so that a parent stream is fetched once for all who need it.
 */
public final class ResponseCache implements AutoCloseable {
  private final Map<ByteString, Entry> entries = new ConcurrentHashMap<>();
  private @Nullable TempFile file;

  /**
   * The entry for a request. Whoever holds its lock fetches the response while the others wait.
   *
   * @param purpose tells apart requests that look the same but must not share a response
   */
  public Entry entry(String purpose, Request request) {
    String key =
        purpose + '\n' + request.url() + '\n' + request.headers().toMultimap() + request.body();
    return entries.computeIfAbsent(ByteString.encodeUtf8(key).sha256(), unused -> new Entry());
  }

  private synchronized TempFile file() {
    if (file == null) {
      file = TempFile.create();
    }
    return file;
  }

  @Override
  public synchronized void close() {
    if (file != null) {
      file.close();
    }
  }

  /** The place of one response. */
  public final class Entry {
    private @Nullable Spool body;
    private Headers headers = Headers.of();
    private boolean anonymous;

    public @Nullable Response answer(Request request) {
      return body == null
          ? null
          : new Response(request, 200, headers, new Body(body, Body.charsetOf(headers)));
    }

    /** Whether the request's credentials were left out when the answer was fetched. */
    public boolean isAnonymous() {
      return anonymous;
    }

    public void keep(Response response, boolean withoutCredentials) {
      body = file().append(response.body().bytes());
      headers = response.headers();
      anonymous = withoutCredentials;
    }
  }
}
