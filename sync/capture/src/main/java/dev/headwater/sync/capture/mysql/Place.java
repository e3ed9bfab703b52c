package dev.headwater.sync.capture.mysql;

import dev.headwater.failure.Failure;
import dev.headwater.sync.failure.SyncError;

/** An offset in one of the binlog's files, whose names end in rising numbers. */
record Place(String file, long offset) {
  private static final int OFFSET_BITS = 38;
  private static final long FILES = 1L << (Long.SIZE - 1 - OFFSET_BITS);

  /** The place of this order in the binlog that has this file. */
  static Place of(long order, String anyFile) {
    String number = Long.toString(order >> OFFSET_BITS);
    String zeros = "0".repeat(Math.max(0, 6 - number.length()));
    return new Place(
        anyFile.substring(0, anyFile.lastIndexOf('.') + 1) + zeros + number,
        order & ((1L << OFFSET_BITS) - 1));
  }

  long order() {
    long number = Long.parseLong(file, file.lastIndexOf('.') + 1, file.length(), 10);
    if (number >= FILES) {
      throw new Failure(
          SyncError.SOURCE_NOT_READY,
          null,
          "the binlog's file " + file + " has a number above " + (FILES - 1) + ", the last usable");
    }
    return (number << OFFSET_BITS) + offset;
  }

  @Override
  public String toString() {
    return file + ":" + offset;
  }
}
