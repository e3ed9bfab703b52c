package dev.headwater.requests;

import dev.headwater.manifest.TemplateTree;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Renders the names and values of a query, a form or headers. */
public final class NamedValues {
  private NamedValues() {}

  /** Values keep their text, and a list of plain values stays a list so that its name repeats. */
  public static Map<String, @Nullable Object> query(TemplateTree tree, Scope scope) {
    return tree.pairs(scope, template -> template.textOrList(scope));
  }

  /** Values go out as rendered, unless they are empty or None. */
  public static Map<String, @Nullable Object> verbatim(TemplateTree tree, Scope scope) {
    return tree.pairs(
        scope,
        template -> {
          String text = template.textOrEmpty(scope);
          return text.isEmpty() || text.strip().equals("None") ? null : unquoted(text, template);
        });
  }

  /** Airbyte's runtime needs these quotes to keep an id as text. A value's own are part of it. */
  private static String unquoted(String text, Template template) {
    String written = template.source();
    return written.startsWith("'")
            && written.endsWith("'")
            && Template.literal(text) instanceof String inside
        ? inside
        : text;
  }
}
