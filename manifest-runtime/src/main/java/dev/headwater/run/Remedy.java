package dev.headwater.run;

import java.util.List;

/**
 * A cure that a tool can apply, by setting one field of a stream.
 *
 * @param title what it does, as a command
 * @param field the keys from the stream's definition to the field
 */
public record Remedy(String title, List<String> field, Object value) {}
