package dev.headwater.decoding;

/** The kind of text that a decoder expects. */
public enum BodyFormat {
  JSON,
  JSON_LINES,
  CSV,
  XML,
  OTHER
}
