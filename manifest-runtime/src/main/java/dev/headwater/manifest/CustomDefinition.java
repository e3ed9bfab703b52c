package dev.headwater.manifest;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.template.Template;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a manifest says of a custom component: its {@code class_name} and the fields beside it. */
public final class CustomDefinition {
  private final BindingSite owner;
  private final Node name;

  CustomDefinition(BindingSite owner, Node name) {
    this.owner = owner;
    this.name = name;
  }

  /** A class by its name alone, which is enough to look it up. */
  public static CustomDefinition named(Registry registry, Node name) {
    Node noFields = new Node.Mapping(Map.of(), name.location());
    return new CustomDefinition(BindingSite.root(registry, noFields, "class"), name);
  }

  public String className() {
    return String.valueOf(name.value());
  }

  /** Where the class is named. */
  public Location location() {
    return name.location();
  }

  /** The component with its own {@code $parameters} in force, from which to bind single fields. */
  public BindingSite site() {
    return owner;
  }

  /** The fields as they are written, with all the parameters in force as {@code $parameters}. */
  public Map<String, @Nullable Object> written() {
    Map<String, @Nullable Object> written = Values.copyObject(ownFields().value());
    written.put("class_name", className());
    written.put("$parameters", Values.copyObject(owner.parameterValues()));
    return written;
  }

  /** Whether these parameters win over those of the component's parts. */
  public boolean outerParametersWin() {
    return owner.parameters().outerWin();
  }

  public Template template(String source) {
    return new Template(source, location(), owner.parameterValues());
  }

  /** Reads the fields beside {@code class_name} as those of a built-in component. */
  public <B> B builtIn(Class<B> role, String type) {
    return role.cast(owner.restart(ownFields(), owner.parameters(), type).bind(role));
  }

  /** For a class that cannot run as it is declared, which fails only its own stream. */
  public UnsupportedComponent unsupported(String reason) {
    return new UnsupportedComponent(location(), reason);
  }

  Node.Mapping ownFields() {
    Map<String, Node> entries = new LinkedHashMap<>(((Node.Mapping) owner.node()).entries());
    entries.remove("type");
    entries.remove("class_name");
    return new Node.Mapping(entries, owner.location());
  }
}
