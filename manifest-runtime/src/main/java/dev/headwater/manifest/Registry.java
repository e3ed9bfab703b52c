package dev.headwater.manifest;

import dev.headwater.spi.ComponentFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The components that a manifest may use. */
public final class Registry {
  private final List<Class<?>> components;
  private final Map<Class<?>, Class<?>> customs;
  private final Map<String, ComponentFactory> factories;
  private final String pluginTerm;
  private final @Nullable ForeignClasses foreign;
  private final Map<Class<?>, List<Class<?>>> candidates = new ConcurrentHashMap<>();

  /**
   * Makes a registry.
   *
   * @param customs the record that stands for a {@code class_name}, by the type that a field asks
   *     for
   */
  public Registry(List<Class<?>> components, Map<Class<?>, Class<?>> customs) {
    this(components, customs, Map.of(), "plug-in", null);
  }

  private Registry(
      List<Class<?>> components,
      Map<Class<?>, Class<?>> customs,
      Map<String, ComponentFactory> factories,
      String pluginTerm,
      @Nullable ForeignClasses foreign) {
    this.components = components;
    this.customs = customs;
    this.factories = factories;
    this.pluginTerm = pluginTerm;
    this.foreign = foreign;
  }

  /** With what plug-ins supply, by class name, and what a message calls a plug-in. */
  public Registry with(Map<String, ComponentFactory> supplied, String term) {
    return new Registry(components, customs, supplied, term, foreign);
  }

  /** With the classes that stand in where no plug-in does. */
  public Registry with(ForeignClasses classes) {
    return new Registry(components, customs, factories, pluginTerm, classes);
  }

  @Nullable Object foreign(CustomDefinition definition, Class<?> role) {
    return foreign == null || factories.containsKey(definition.className())
        ? null
        : foreign.bind(definition, role);
  }

  String whyNotForeign(String className) {
    String why = foreign == null ? "" : foreign.whyNot(className);
    return why.isEmpty() ? "" : "; " + why;
  }

  /** The record that stands for a {@code class_name} where a type is asked for, if one may. */
  public @Nullable Class<?> customFor(Class<?> wanted) {
    return customs.get(wanted);
  }

  Map<String, ComponentFactory> factories() {
    return factories;
  }

  String pluginTerm() {
    return pluginTerm;
  }

  /** The built-in records that may stand where the given record or interface is asked for. */
  public List<Class<?>> candidatesFor(Class<?> wanted) {
    return wanted.isRecord() ? List.of(wanted) : candidates.computeIfAbsent(wanted, this::search);
  }

  private List<Class<?>> search(Class<?> wanted) {
    return components.stream().filter(wanted::isAssignableFrom).toList();
  }
}
