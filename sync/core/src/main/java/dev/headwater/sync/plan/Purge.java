package dev.headwater.sync.plan;

import dev.headwater.sync.privacy.Redaction;
import dev.headwater.sync.store.StoredStream;
import java.util.List;
import java.util.Map;

/**
 * What is to be taken out of the rows that a stream has.
 *
 * @param fields those that have become private
 * @param before the stream as its tables have it
 */
public record Purge(Redaction fields, StoredStream before) {
  /** What the row with this number needs. It may be from a time when a field was hashed before. */
  public Redaction forRow(long row) {
    Map<String, Long> hashedUntil = before.upkeep().privacy().hashedUntil();
    if (hashedUntil.isEmpty()) {
      return fields;
    }
    List<String> clear =
        fields.hash().stream().filter(name -> row > hashedUntil.getOrDefault(name, 0L)).toList();
    return new Redaction(fields.exclude(), clear, fields.hasher());
  }
}
