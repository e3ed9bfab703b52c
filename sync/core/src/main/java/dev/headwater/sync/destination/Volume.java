package dev.headwater.sync.destination;

/** A number of records, and the bytes of their JSON. */
public record Volume(long records, long bytes) {
  public Volume plus(Volume other) {
    return new Volume(records + other.records, bytes + other.bytes);
  }
}
