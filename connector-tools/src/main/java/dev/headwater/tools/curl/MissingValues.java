package dev.headwater.tools.curl;

import dev.headwater.failure.Failure;
import java.util.List;
import java.util.stream.Collectors;

/** A command cannot be sent before these placeholders have values. */
public final class MissingValues extends Failure {
  private final transient List<Placeholder> placeholders;

  MissingValues(List<Placeholder> placeholders) {
    super(
        Kind.CONFIG_ERROR,
        null,
        "The command needs a value for "
            + placeholders.stream().map(Placeholder::toString).collect(Collectors.joining(", "))
            + ", so nothing was sent.");
    this.placeholders = placeholders;
  }

  public List<Placeholder> placeholders() {
    return placeholders;
  }
}
