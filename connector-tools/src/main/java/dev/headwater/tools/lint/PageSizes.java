package dev.headwater.tools.lint;

import java.util.regex.Pattern;

/** Knows what APIs call the size of a page. */
public final class PageSizes {
  private static final Pattern NAME =
      Pattern.compile(
          "(.*_)?(limit|per_?page|page_?size|page_?limit|page_?length|max_?results?|max_?items|max_?records)|size|count|top|take|first|rows|max");

  private PageSizes() {}

  public static boolean isName(String name) {
    return Names.matches(NAME, name);
  }
}
