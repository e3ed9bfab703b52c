package dev.headwater.sync.capture.database;

/**
 * Something that a table's rows depend on, and whose coming and going the log does not tell. The
 * table is read anew when one has gone, or when one has come that was not empty.
 *
 * @param id changes when the part does
 * @param bornEmpty whether all that it holds has gone through the log
 */
public record Part(String id, boolean bornEmpty) {}
