package dev.headwater.paging;

/** What follows a page that has been read. */
public sealed interface PageResult {
  /** There is another page. */
  record NextPage(Object token) implements PageResult {}

  /** The slice has ended. */
  record LastPage(String reason) implements PageResult {}

  /** A data feed has reached what an earlier read got, so its other pages are left on purpose. */
  record CaughtUp() implements PageResult {}

  /** The API will not page any further, so paging must begin again. */
  record StartOver() implements PageResult {}
}
