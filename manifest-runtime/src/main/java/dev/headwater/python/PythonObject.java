package dev.headwater.python;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.CustomDefinition;
import dev.headwater.run.Context;
import dev.headwater.run.Run;
import dev.headwater.value.Values;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A custom component in Python. Each run builds an instance of its own, at its first call. */
public final class PythonObject {
  private static final AtomicLong IDS = new AtomicLong();

  private final long id = IDS.incrementAndGet();
  private final Program program;
  private final CustomDefinition definition;
  private final String type;

  /**
   * Binds a class. It starts nothing.
   *
   * @param type the manifest's name for the role, such as CustomTransformation
   */
  public PythonObject(Program program, CustomDefinition definition, String type) {
    this.program = program;
    this.definition = definition;
    this.type = type;
  }

  /**
   * Runs an operation of the host on this object.
   *
   * @param operation a module of the host and a function in it, such as {@code records.transform}
   */
  public @Nullable Object call(
      Context context, String operation, Map<String, ? extends @Nullable Object> arguments) {
    return call(context, operation, Payload.of(arguments), Map.of()).value();
  }

  /** The same with bytes, and with callbacks by their kind, which add to or replace the usual. */
  public Payload call(
      Context context, String operation, Payload arguments, Map<String, Callback> callbacks) {
    Run run = context.run();
    return run.resource(Host.class, () -> new Host(program, run))
        .call(new Call(this, context, operation, arguments, callbacks));
  }

  /** The same definition with an instance of its own, to be released after use. */
  public PythonObject fresh() {
    return new PythonObject(program, definition, type);
  }

  public void release(Context context) {
    call(context, "calls.release", Map.of());
  }

  public CustomDefinition definition() {
    return definition;
  }

  /** The class's name without its module. */
  public String className() {
    String name = definition.className();
    return name.substring(name.lastIndexOf('.') + 1);
  }

  public Location location() {
    return definition.location();
  }

  /** Reads the fields beside {@code class_name} as those of a built-in component. */
  public <B> B builtIn(Class<B> role, String builtInType) {
    return definition.builtIn(role, builtInType);
  }

  public Failure failure(String whatItDid) {
    return Failure.system(location(), className() + " " + whatItDid);
  }

  /** What another object's operation takes to reach this one, through {@code call.other}. */
  public Map<String, @Nullable Object> reference() {
    Map<String, @Nullable Object> written = definition.written();
    written.put("type", type);
    Map<String, @Nullable Object> reference = Values.objectOf("id", id);
    reference.put("definition", written);
    reference.put("outer_parameters_win", definition.outerParametersWin());
    return reference;
  }

  long id() {
    return id;
  }
}
