package dev.headwater.manifest;

import dev.headwater.document.Node;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.spi.ComponentFactory;
import dev.headwater.template.Template;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a plug-in made for a {@code class_name}. Calls into it report faults at that line. */
public final class PluginInstance<T> {
  private final CustomDefinition definition;
  private final String className;
  private final Location location;
  private final T component;
  private final Map<String, Template> templates = new ConcurrentHashMap<>();

  PluginInstance(BindingSite owner, Node name, Class<T> type) {
    definition = new CustomDefinition(owner, name);
    className = definition.className();
    location = definition.location();
    Map<String, ComponentFactory> factories = owner.registry().factories();
    ComponentFactory factory = factories.get(className);
    if (factory == null) {
      String suggestion = Suggestions.didYouMean(className, factories.keySet());
      throw new UnsupportedComponent(
          location,
          "this needs the Python class %s, and no %s supplies it%s"
              .formatted(
                  className,
                  owner.registry().pluginTerm(),
                  suggestion.isEmpty() ? owner.registry().whyNotForeign(className) : suggestion));
    }
    Map<String, @Nullable Object> fields = Values.copyObject(owner.parameterValues());
    fields.putAll(definition.ownFields().value());
    fields.remove("$parameters");
    Object made;
    try {
      made = factory.create(fields);
    } catch (RuntimeException | LinkageError refused) {
      throw Failure.config(location, className + " refused its fields: " + refused);
    }
    if (!type.isInstance(made)) {
      throw Failure.config(
          location,
          "%s must be a Component.%s to stand in \"%s\""
              .formatted(className, type.getSimpleName(), owner.field()));
    }
    component = type.cast(made);
  }

  /** A call into the plug-in. */
  public interface Call<T, R> {
    @Nullable R on(T component) throws IOException;
  }

  public <R> @Nullable R call(Call<T, R> call) {
    try {
      return call.on(component);
    } catch (Failure | Cancelled own) {
      throw own;
    } catch (IOException | RuntimeException | LinkageError | AssertionError thrown) {
      throw failure("failed: " + thrown);
    }
  }

  /** The same for a call that must give something. */
  public <R> R require(Call<T, R> call) {
    R result = call(call);
    if (result == null) {
      throw failure("returned null");
    }
    return result;
  }

  public Failure failure(String whatItDid) {
    return Failure.system(location, className + " " + whatItDid);
  }

  public String className() {
    return className;
  }

  public Location location() {
    return location;
  }

  public Template template(String source) {
    return templates.computeIfAbsent(source, definition::template);
  }

  /** Reads the fields beside {@code class_name} as those of a built-in component. */
  public <B> B builtIn(Class<B> role, String type) {
    return definition.builtIn(role, type);
  }
}
