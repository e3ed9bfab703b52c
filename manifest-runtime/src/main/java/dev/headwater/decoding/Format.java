package dev.headwater.decoding;

/** The kind of text that a decoder expects. */
public enum Format {
  JSON,
  JSON_LINES,
  CSV,
  XML,
  OTHER
}
