package dev.headwater.sync.privacy;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Suggestions;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.failure.SyncError;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A private field's name that no schema can confirm, so that the records have to. */
final class UndeclaredName {
  // An object whose names are data has no end of them.
  private static final int MAX_REMEMBERED = 10_000;

  private final String name;
  private final String owner;
  private final Set<String> others = new HashSet<>();
  private volatile boolean seen;

  /** The owner is the stream or streams, in words. */
  UndeclaredName(String name, String owner) {
    this.name = name;
    this.owner = owner;
  }

  /** Throws if the record would bring in the field that the name was evidently meant for. */
  void check(StreamId stream, Map<String, @Nullable Object> record, Redaction redaction) {
    if (!seen) {
      FieldNames.find(record, name, (object, key) -> seen = true);
    }
    if (!seen) {
      FieldNames.each(record, "", field -> compare(stream, field, redaction));
    }
  }

  private synchronized void compare(StreamId stream, String field, Redaction redaction) {
    if (others.contains(field) || FieldNames.cover(redaction.names(), field)) {
      return;
    } else if (FieldNames.areAlike(name, field)) {
      throw new Failure(
          SyncError.UNKNOWN_PRIVATE_FIELD,
          null,
          "a record of %s has no private field \"%s\", and was not written; did you mean %s? If both exist, declare \"%2$s\" in the schema"
              .formatted(stream, name, field));
    } else if (others.size() < MAX_REMEMBERED) {
      others.add(field);
    }
  }

  /** What to say once the read has ended. */
  synchronized Optional<String> warning() {
    return seen || others.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "no record of %s had the private field \"%s\", so nothing was kept out by that name%s"
                .formatted(owner, name, Suggestions.didYouMean(name, others)));
  }
}
