package dev.headwater.doubts;

import dev.headwater.value.Fingerprint;
import dev.headwater.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Notices a key that an earlier page had. It keeps hashes in a table of bounded size, so in a very
 * long slice new keys push out some of the old.
 */
final class SeenKeys {
  private static final int MAX_TABLE_SIZE = 1 << 18;
  private static final int PROBES = 8;

  private final List<List<String>> key;
  private long[] earlier = new long[0];
  private long remembered;
  private long[] page = new long[16];
  private int inPage;
  private boolean unique = true;

  SeenKeys(List<List<String>> key) {
    this.key = key;
  }

  void add(Map<String, @Nullable Object> record) {
    long hash = unique ? hash(record) : 0;
    if (hash != 0 && inPage < MAX_TABLE_SIZE) {
      if (inPage == page.length) {
        page = Arrays.copyOf(page, 2 * inPage);
      }
      page[inPage++] = hash;
    }
  }

  /**
   * Whether the page repeated a key. One that repeats within a page is no key, and proves nothing.
   */
  boolean endPage() {
    makeRoom();
    boolean repeated = false;
    for (int i = 0; i < inPage; i++) {
      repeated |= !remember(page[i]);
    }
    if (repeated && Arrays.stream(page, 0, inPage).distinct().count() < inPage) {
      unique = false;
    }
    remembered += inPage;
    inPage = 0;
    return repeated && unique;
  }

  /** Zero for a record that lacks a part of its key. */
  private long hash(Map<String, @Nullable Object> record) {
    long hash = 0;
    for (List<String> path : key) {
      Object value = record;
      for (String name : path) {
        value = Values.objectOrEmpty(value).get(name);
      }
      if (value == null) {
        return 0;
      }
      // The fingerprint of other numbers has only 32 bits.
      boolean asText = value instanceof Number && !(value instanceof Long);
      hash = Fingerprint.extend(hash, asText ? value.toString() : value);
    }
    return hash;
  }

  private void makeRoom() {
    long wanted = Math.min(MAX_TABLE_SIZE, Long.highestOneBit(remembered + inPage) * 8);
    if (wanted > earlier.length) {
      long[] hashes = earlier;
      earlier = new long[(int) wanted];
      for (long hash : hashes) {
        if (hash != 0) {
          remember(hash);
        }
      }
    }
  }

  /** Returns false if it was known. */
  private boolean remember(long hash) {
    int mask = earlier.length - 1;
    int slot = (int) (hash >>> 20) & mask;
    for (int probe = 1; probe < PROBES && earlier[slot] != 0 && earlier[slot] != hash; probe++) {
      slot = (slot + 1) & mask;
    }
    boolean known = earlier[slot] == hash;
    earlier[slot] = hash;
    return !known;
  }
}
