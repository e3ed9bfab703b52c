package dev.headwater.tools.lint;

import java.util.List;
import java.util.regex.Pattern;

/** What lint and audit know of requests. */
public final class Requests {
  /** The fields of a requester that say which rows are wanted. */
  public static final List<String> QUERY_FIELDS =
      List.of(
          "url",
          "path",
          "request_parameters",
          "request_body",
          "request_body_json",
          "request_body_data");

  private static final Pattern PAGE_SIZE =
      Pattern.compile(
          "(.*_)?(limit|per_?page|page_?size|page_?limit|page_?length|max_?results?|max_?items|max_?records)|size|count|top|take|first|rows|max");

  private Requests() {}

  public static boolean isPageSize(String name) {
    return Spelling.matches(PAGE_SIZE, name);
  }
}
