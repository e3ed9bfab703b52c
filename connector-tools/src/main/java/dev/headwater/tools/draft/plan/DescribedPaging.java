package dev.headwater.tools.draft.plan;

/**
 * The paging that a description of the API points to.
 *
 * @param field the dotted path of what names the next page, or empty
 * @param parameter the one that takes it, or empty
 * @param reason what in the description points to it, as a clause
 */
public record DescribedPaging(Kind kind, String field, String parameter, String reason) {
  public enum Kind {
    NONE,
    LINK_HEADER,
    URL,
    TOKEN,
    LAST_RECORD,
    PAGE,
    PAGE_FROM_0,
    OFFSET
  }
}
