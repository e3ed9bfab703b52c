package dev.headwater.tools.lint;

import dev.headwater.failure.Suggestions;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.Nodes;
import dev.headwater.inspect.TemplateLanguage;
import dev.headwater.inspect.TemplateNode;
import dev.headwater.secret.SecretNames;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds templates that cannot be rendered. */
record TemplateCheck(Inspection manifest, SourceMap source, Findings findings) {
  private static final Pattern UNKNOWN_WORD =
      Pattern.compile("unknown \\w+ \"(\\w+)\"; did you mean (\\w+)\\?");

  void run() {
    for (ComponentNode component : manifest.components()) {
      for (TemplateNode template : component.templates()) {
        String error = template.syntaxError();
        if (error != null) {
          reportSyntax(template, error);
        }
        for (String name : template.unknownNames()) {
          if (!isExtraField(component, name) && !mayBeReplaced(component, name)) {
            reportVariable(template, name);
          }
        }
      }
    }
  }

  private void reportSyntax(TemplateNode template, String error) {
    Matcher unknown = UNKNOWN_WORD.matcher(error);
    boolean misspelt = unknown.find();
    // A password may hold {{ by chance, and the parser's message would quote from it.
    boolean hidden =
        !misspelt
            && SecretNames.isCredential(template.key())
            && !template.source().contains("config");
    findings.add(
        Rule.BROKEN_TEMPLATE,
        template.location(),
        hidden ? "template error: this does not parse" : error,
        misspelt ? source.guess(template, unknown.group(1), unknown.group(2)) : null);
  }

  private void reportVariable(TemplateNode template, String name) {
    List<String> known = new ArrayList<>(template.availableVariables());
    TemplateLanguage.macros().forEach(macro -> known.add(macro.name()));
    String meant = Suggestions.closest(name, known);
    String detail;
    if (name.equals("stream_state")) {
      detail = "templates cannot read stream_state; use stream_interval";
    } else if (meant == null && SecretNames.isCredential(template.key())) {
      detail = "this names an unknown variable; an input is written config['name']";
    } else {
      String hint = Suggestions.didYouMean(name, known);
      detail = "\"" + template.field() + "\" has no variable \"" + name + "\"" + hint;
    }
    findings.add(
        Rule.UNKNOWN_VARIABLE, template.location(), detail, source.guess(template, name, meant));
  }

  /** Requests see the extra fields of a parent as variables. */
  private static boolean isExtraField(ComponentNode component, String name) {
    ComponentNode retriever = component.nearest(outer -> outer.field().equals("retriever"));
    return retriever != null
        && retriever.withInnerComponents().stream()
            .flatMap(inner -> inner.items("extra_fields").stream())
            .anyMatch(path -> Nodes.textsOf(path).equals(List.of(name)));
  }

  /** A stream's template may hold a placeholder that a components mapping replaces. */
  private static boolean mayBeReplaced(ComponentNode component, String name) {
    return component.isInStreamTemplate()
        && List.of("components_values", "stream_template_config").contains(name);
  }
}
