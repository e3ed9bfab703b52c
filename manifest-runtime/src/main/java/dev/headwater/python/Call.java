package dev.headwater.python;

import dev.headwater.run.Context;
import java.util.Map;

/** One operation on a Python object, with the callbacks that only it answers. */
record Call(
    PythonObject target,
    Context context,
    String operation,
    Payload arguments,
    Map<String, Callback> callbacks) {}
