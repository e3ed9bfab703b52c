package dev.headwater.requests;

import dev.headwater.manifest.TemplateTree;
import dev.headwater.template.Scope;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Renders the names and values of a query, a form or headers. */
public final class NamedValues {
  private NamedValues() {}

  /** Values keep their text, and a list of plain values stays a list so that its name repeats. */
  public static Map<String, @Nullable Object> query(TemplateTree tree, Scope scope) {
    return tree.pairs(scope, template -> template.textOrList(scope));
  }

  /** Values go out exactly as rendered, unless they are empty or None. */
  public static Map<String, @Nullable Object> verbatim(TemplateTree tree, Scope scope) {
    return tree.pairs(
        scope,
        template -> {
          String text = template.textOrEmpty(scope);
          return text.isEmpty() || text.strip().equals("None") ? null : text;
        });
  }
}
