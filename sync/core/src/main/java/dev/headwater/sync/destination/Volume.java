package dev.headwater.sync.destination;

/** A number of records, and the bytes of their JSON. */
record Volume(long records, long bytes) {
  Volume plus(Volume other) {
    return new Volume(records + other.records, bytes + other.bytes);
  }
}
