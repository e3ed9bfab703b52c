package dev.headwater.python;

import java.io.IOException;

/** What Python asks during a call: the kind of callback that answers it, and what that is given. */
record Question(String kind, Payload payload) {
  static Question in(Frame frame) throws IOException {
    Payload asked = frame.payload();
    return new Question(
        String.valueOf(asked.list().get(0)), Payload.of(asked.list().get(1), asked.data()));
  }
}
