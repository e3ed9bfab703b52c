package dev.headwater.scanner;

/**
 * The hashes of the keys in the objects that a scan is inside: a stack with a hash table over it. A
 * slot counts only while its entry is on the stack, so closing an object takes no clearing.
 */
final class OpenKeys {
  private static final int SLOT_BITS = 11;
  private static final int SLOTS = 1 << SLOT_BITS;
  static final int MAX_KEYS = SLOTS * 3 / 4;

  private final long[] hashes;
  private final short[] slotOfEntry;
  private final short[] entryInSlot = new short[SLOTS];
  private int count;

  OpenKeys(int capacity) {
    hashes = new long[capacity];
    slotOfEntry = new short[capacity];
  }

  int count() {
    return count;
  }

  /** False if the entries from {@code first} on have the hash already, or there is no room. */
  boolean add(long hash, int first) {
    if (count == hashes.length) {
      return false;
    }
    int slot = (int) ((hash * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
    for (int entry = entryInSlot[slot];
        entry < count && slotOfEntry[entry] == slot;
        entry = entryInSlot[slot]) {
      if (entry >= first && hashes[entry] == hash) {
        return false;
      }
      slot = (slot + 1) & (SLOTS - 1);
    }
    hashes[count] = hash;
    slotOfEntry[count] = (short) slot;
    entryInSlot[slot] = (short) count++;
    return true;
  }

  void closeFrom(int first) {
    count = first;
  }
}
