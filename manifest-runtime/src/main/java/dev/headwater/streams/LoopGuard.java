package dev.headwater.streams;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.value.Fingerprint;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Fails the paging of one slice when it makes no progress. */
final class LoopGuard {
  private static final int MAX_EQUAL_PAGES = 2;

  private final Location location;
  private final Set<List<Long>> visits = new HashSet<>();
  private long previousPage;

  private int equalPages;

  LoopGuard(Location location) {
    this.location = location;
  }

  /** A scroll API answers one request with many pages, so only the same answer is a loop. */
  void beforeReading(Response response) {
    Request request = response.request();
    long asked = Fingerprint.extend(request.headers().hashCode(), request.url() + request.body());
    if (response.body().bytes().size() > 0
        && !visits.add(List.of(asked, response.body().fingerprint()))) {
      throw stuck(request + " was sent again and got the same answer");
    }
  }

  /** Notes the fingerprint of the records of a page whose number or offset was counted. */
  void afterCountedPage(Response response, long records) {
    equalPages = records == previousPage ? equalPages + 1 : 1;
    previousPage = records;
    if (equalPages > MAX_EQUAL_PAGES) {
      throw stuck(
          equalPages + " pages in a row had the same records, the last from " + response.request());
    }
  }

  private Failure stuck(String evidence) {
    return Failure.system(
        location,
        "paging makes no progress: "
            + evidence
            + "; check that page_token_option has the name that the API expects, and the stop condition");
  }
}
