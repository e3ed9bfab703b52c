package dev.headwater.tools.registry;

import org.jspecify.annotations.Nullable;

/**
 * One version of a source, as its registry describes it.
 *
 * @param name such as source-jira
 * @param license the licence's short name
 * @param support such as certified, community or archived
 * @param manifest false for a program in Python or Java, which cannot be added
 * @param documentation an HTTP URL
 */
public record ListedConnector(
    String name,
    String title,
    String version,
    String license,
    String support,
    boolean manifest,
    @Nullable String documentation) {}
