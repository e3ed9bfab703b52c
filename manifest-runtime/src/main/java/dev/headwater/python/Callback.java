package dev.headwater.python;

import dev.headwater.run.Context;

/**
 * Answers what Python asks during a call, on the calling thread, while Python waits. What it throws
 * ends the call, and no component can catch it.
 */
public interface Callback {
  Payload answer(Context context, Payload question);
}
