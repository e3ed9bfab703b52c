package dev.headwater.tools.lint;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.headwater.failure.Location;
import java.io.File;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Findings as a log in SARIF 2.1.0. */
final class Sarif {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  private Sarif() {}

  static String logOf(List<Finding> findings) {
    ObjectNode log =
        JsonNodeFactory.instance.objectNode().put("version", "2.1.0").put("$schema", SCHEMA);
    ObjectNode run = log.putArray("runs").addObject().put("columnKind", "unicodeCodePoints");
    ArrayNode results = run.putArray("results");
    findings.forEach(finding -> describe(finding, results.addObject()));
    ArrayNode rules =
        run.putObject("tool").putObject("driver").put("name", "Headwater").putArray("rules");
    for (Rule rule : Rule.values()) {
      describe(rule, rules.addObject());
    }
    return log.toString();
  }

  private static void describe(Rule rule, ObjectNode entry) {
    entry.putObject("defaultConfiguration").put("level", rule.severity().toString());
    entry.putObject("fullDescription").put("text", rule.harm() + ".");
    entry.putObject("help").put("text", rule.advice());
    entry.put("id", rule.id());
    entry.putObject("shortDescription").put("text", rule.finds() + ".");
  }

  private static void describe(Finding finding, ObjectNode result) {
    Location location = finding.location();
    result.put("level", finding.rule().severity().toString());
    ObjectNode place = result.putArray("locations").addObject().putObject("physicalLocation");
    place.putObject("artifactLocation").put("uri", uriOf(location.file()));
    if (location.line() > 0) {
      place
          .putObject("region")
          .put("startColumn", location.column())
          .put("startLine", location.line());
    }
    // In a message, single braces mark placeholders.
    result.putObject("message").put("text", finding.message().replaceAll("[{}]", "$0$0"));
    result.put("ruleId", finding.rule().id());
  }

  /** A relative path stays relative, which is how code scanning finds the file in a checkout. */
  private static String uriOf(String file) {
    String path =
        URLEncoder.encode(file.replace(File.separatorChar, '/'), StandardCharsets.UTF_8)
            .replace("+", "%20")
            .replace("%2F", "/");
    return path.startsWith("/") ? "file://" + path : path.replaceFirst("^(\\./)+", "");
  }
}
