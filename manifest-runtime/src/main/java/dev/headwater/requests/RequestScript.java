package dev.headwater.requests;

import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.retry.Action;
import dev.headwater.run.Context;

/** Code that builds a requester's requests in the manifest's place, and may send several. */
public interface RequestScript {
  /**
   * Gets one answer, such as a page.
   *
   * @param added what the paginator, the cursor and the partition put into the request
   */
  JudgedResponse run(Context context, RequestParts added, Exchanges exchanges);

  /** The requester at work, for the time of one {@link #run}. */
  interface Exchanges {
    Credentials credentials();

    /** Sends with the requester's credentials and cookies until its error handler is content. */
    JudgedResponse send(Request built);

    /** Keeps credentials from a stranger, in requests that the script sends by other means. */
    Transport guarding(Transport network);

    /** Has the error handler judge an answer that came by other means, which it cannot retry. */
    Action judge(Response answer);
  }
}
