package dev.headwater.sync.progress;

/** A number of records, and the bytes of their JSON. */
public record Volume(long records, long bytes) {
  public static final Volume NONE = new Volume(0, 0);

  public Volume plus(Volume other) {
    return new Volume(records + other.records, bytes + other.bytes);
  }
}
