package dev.headwater.tools.lint;

import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.StreamNode;

/** Finds records that are marked as deleted in a stream from which a sync cannot remove them. */
record DeletionCheck(StreamNode stream, Findings findings) {
  void run() {
    boolean keyed = !stream.primaryKey().isEmpty();
    if (!stream.isEmitted() || (keyed && stream.cursor() != null)) {
      return;
    }
    for (ComponentNode transformation : stream.component().children("transformations")) {
      if (transformation.is("MarkDeleted")) {
        findings.add(
            Rule.DELETION_NOT_APPLIED,
            transformation.location(),
            "the stream %s has no %s"
                .formatted(stream.name(), keyed ? "incremental_sync" : "primary_key"));
      }
    }
  }
}
