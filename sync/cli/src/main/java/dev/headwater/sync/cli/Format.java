package dev.headwater.sync.cli;

/** The values of {@code --format}. */
enum Format {
  TEXT,
  JSON;

  @Override
  public String toString() {
    return RunText.word(this);
  }
}
