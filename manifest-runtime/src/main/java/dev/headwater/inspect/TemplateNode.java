package dev.headwater.inspect;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.BindingSite;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.template.Variable;
import dev.headwater.template.builtins.Builtins;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One use of a template, in a field of a {@link ComponentNode}. Plain text counts as one too. */
public final class TemplateNode {
  private static final Scope NO_VARIABLES = Scope.root(Clock.systemUTC(), warning -> {});

  private final BindingSite site;
  private final String key;
  private final Template template;
  private final Set<Variable> variables;
  private final TemplateIndex index;
  private final TemplateIndex.Parsed parsed;

  TemplateNode(
      BindingSite site,
      String key,
      Template template,
      Set<Variable> variables,
      TemplateIndex index) {
    this.site = site;
    this.key = key;
    this.template = template;
    this.variables = variables;
    this.index = index;
    this.parsed = index.add(template);
  }

  public String field() {
    return site.field();
  }

  /** The nearest key above it, such as a query parameter's name. Empty if it is a key itself. */
  public String key() {
    return key;
  }

  public Node node() {
    return site.node();
  }

  public Location location() {
    return template.location();
  }

  public String source() {
    return template.source();
  }

  public boolean isPlainText() {
    return template.isConstant();
  }

  /** How many components use what is written here, through references or parameters. */
  public int users() {
    return index.usesOf(template);
  }

  public @Nullable String syntaxError() {
    return parsed.error();
  }

  /** The variables that its place in the manifest gives it. */
  public List<String> availableVariables() {
    return variables.stream().map(Variable::toString).toList();
  }

  /** What it reads, which is nothing if it is malformed. */
  public List<VariableUse> reads() {
    return parsed.reads();
  }

  public boolean reads(String variable) {
    return reads().stream().anyMatch(use -> use.variable().equals(variable));
  }

  /** The names that it reads and that are neither available variables nor macros. */
  public List<String> unknownNames() {
    return reads().stream()
        .map(VariableUse::variable)
        .filter(name -> !availableVariables().contains(name) && Builtins.global(name) == null)
        .toList();
  }

  /** What it renders as, or null if that depends on more than its parameters. */
  public @Nullable String constant() {
    if (!reads().stream().allMatch(use -> use.variable().equals("parameters"))) {
      return null;
    }
    try {
      return template.text(NO_VARIABLES);
    } catch (Failure broken) {
      return null;
    }
  }

  public String constantOrSource() {
    return Objects.requireNonNullElse(constant(), source());
  }
}
