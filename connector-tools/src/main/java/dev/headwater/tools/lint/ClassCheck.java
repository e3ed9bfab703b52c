package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.engine.PluginSet;
import dev.headwater.engine.PythonCode;
import dev.headwater.failure.Suggestions;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the classes that components.py does not define, from its text alone. */
final class ClassCheck {
  private static final Pattern OWN = Pattern.compile("(?:source_\\w+\\.)?components\\.([^.]+)");
  private static final Pattern COMMENT_OR_STRING =
      Pattern.compile(
          "#[^\\n]*|\"\"\".*?\"\"\"|'''.*?'''|\"[^\"\\n]*+\"|'[^'\\n]*+'", Pattern.DOTALL);
  private static final Pattern DEFINITION =
      Pattern.compile(
          "^[ \\t]*+(?:class|def)[ \\t]+(\\w+)|^[ \\t]*+(\\w+)[ \\t]*+(?::[^=\\n]*+)?=(?!=)",
          Pattern.MULTILINE | Pattern.UNICODE_CHARACTER_CLASS);
  private static final Pattern IMPORT =
      Pattern.compile(
          "^[ \\t]*+from[ \\t]+\\S+[ \\t]+import\\b[ \\t]*+(\\([^)]*+|.*)", Pattern.MULTILINE);

  private ClassCheck() {}

  /** Returns the names that it reported. */
  static List<Node> run(Inspection manifest, PluginSet plugins, Findings findings) {
    PythonCode python = plugins.python();
    String source = python == null ? null : python.source();
    if (python == null || source == null) {
      return List.of();
    }
    String code = COMMENT_OR_STRING.matcher(source).replaceAll("").replaceAll("\\\\\\r?\\n", " ");
    List<String> defined = namesIn(code);
    List<Node> missing = new ArrayList<>();
    // What a star imports cannot be known without running it.
    if (defined.contains("*")) {
      return missing;
    }
    for (Node component : manifest.document().distinctNodes("schemas", "metadata")) {
      Node name = component.get("class_name");
      Matcher own = OWN.matcher(Nodes.textOf(name));
      if (name != null
          && manifest.isUsed(name)
          && own.matches()
          && !defined.contains(own.group(1))
          && !plugins.factories().containsKey(own.group())) {
        String hint = Suggestions.didYouMean(own.group(1), defined);
        findings.add(
            Rule.CUSTOM_CLASS,
            name.location(),
            python.file() + " defines no class " + own.group(1) + hint);
        missing.add(name);
      }
    }
    return missing;
  }

  private static List<String> namesIn(String code) {
    Stream<String> own =
        DEFINITION
            .matcher(code)
            .results()
            .map(found -> found.group(1) == null ? found.group(2) : found.group(1));
    Stream<String> imported =
        IMPORT
            .matcher(code)
            .results()
            .flatMap(found -> Stream.of(found.group(1).split(",")))
            .map(entry -> entry.strip().replaceFirst("(?s).*[\\s(]", ""));
    return Stream.concat(own, imported).toList();
  }
}
