package dev.headwater.tools.draft.openapi;

import java.util.List;

/**
 * How an operation gets a parameter from the records of another.
 *
 * @param parameters the one that takes the field, or the two that take its halves, as with
 *     {owner}/{repo}
 * @param isText whether the field may hold more than an integer
 * @param isNested whether the child's path goes on from the parent's, placeholder for placeholder
 */
record ParentLink(
    GetOperation parent,
    List<GetParameter> parameters,
    String field,
    boolean isText,
    boolean isNested) {}
