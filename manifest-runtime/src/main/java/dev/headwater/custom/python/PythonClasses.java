package dev.headwater.custom.python;

import dev.headwater.manifest.CustomDefinition;
import dev.headwater.manifest.ForeignClasses;
import dev.headwater.python.Program;
import dev.headwater.python.PythonObject;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Binds the classes of components.py and of the CDK. {@code classes.py} has the same rule. */
public final class PythonClasses implements ForeignClasses {
  private static final Pattern OWN = Pattern.compile("(source_\\w+\\.)?components\\.[^.]+");

  private final @Nullable Program program;
  private final String whyOff;

  /**
   * Makes the binder.
   *
   * @param program what may run, or null if no Python may
   * @param whyOff what an error then adds, or empty text
   */
  public PythonClasses(@Nullable Program program, String whyOff) {
    this.program = program;
    this.whyOff = whyOff;
  }

  @Override
  public @Nullable Object bind(CustomDefinition definition, Class<?> role) {
    PythonRoles.Role adapter = PythonRoles.of(role);
    return program == null || adapter == null || !whyNot(definition.className()).isEmpty()
        ? null
        : adapter.adapt().apply(new PythonObject(program, definition, adapter.type()));
  }

  @Override
  public String whyNot(String className) {
    if (program == null) {
      return whyOff;
    } else if (className.startsWith("airbyte_cdk.")) {
      return "";
    } else if (!OWN.matcher(className).matches()) {
      return "a Python class must be named as components.NAME, or be one of airbyte_cdk";
    }
    return program.source() == null ? "there is no components.py beside the manifest" : "";
  }
}
