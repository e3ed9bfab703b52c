package dev.headwater.sync.capture.testing;

import static org.assertj.core.api.Assertions.assertThat;

/** What one command did. */
public record Outcome(int exit, String out, String err) {
  public Outcome succeeds() {
    assertThat(exit).as(err + out).isZero();
    return this;
  }

  /** Asserts success, and that stderr has each of these texts. */
  public Outcome succeedsSaying(String... texts) {
    succeeds();
    assertThat(err).contains(texts);
    return this;
  }

  public Outcome failsSaying(String... texts) {
    assertThat(err).contains(texts);
    assertThat(exit).as(err).isEqualTo(1);
    return this;
  }
}
