package dev.headwater.sync.progress;

import dev.headwater.failure.Failure;

/** The front end of a run, such as the command line or the IDE. Any thread may call it. */
public interface RunListener {
  /** Takes a message, which holds no secret. */
  void message(RunMessage message);

  /** A source that reads a log says this at its start, at its end, and now and then between. */
  default void backlog(Backlog backlog) {}

  /**
   * Adds the front end's advice, such as a flag to pass, to the text of a message that has a code.
   * The history keeps a run's first error in these words.
   */
  default String explain(Failure.Code code, String text) {
    return text;
  }
}
