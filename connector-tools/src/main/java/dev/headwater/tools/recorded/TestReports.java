package dev.headwater.tools.recorded;

import dev.headwater.tools.recorded.TestResult.Difference;
import dev.headwater.tools.recorded.TestResult.Status;
import dev.headwater.tools.report.Reports;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** Writes results for a person and for a CI server. */
final class TestReports {
  private static final int DIFFERENCES_SHOWN = 20;
  private static final int MAX_VALUE_LENGTH = 300;

  private TestReports() {}

  static String text(List<TestResult> results) {
    StringBuilder text = new StringBuilder();
    for (TestResult result : results) {
      String about =
          result.status() == Status.BROKEN
              ? ""
              : result.records() + (result.records() == 1 ? " record. " : " records. ");
      text.append(
              "%-8s%s  %s%s"
                  .formatted(result.status(), result.name(), about, result.description())
                  .strip())
          .append('\n')
          .append(details(result).indent(2));
    }
    long bad = results.stream().filter(TestResult::isBad).count();
    text.append(results.size() - bad).append(" of ").append(results.size()).append(" tests pass.");
    if (results.stream().anyMatch(TestReports::failsByDifferences)) {
      text.append(" If the differences are intended, accept them with --update.");
    }
    return text + "\n";
  }

  static String junit(List<TestResult> results) {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "headwater");
      xml.writeAttribute("tests", Integer.toString(results.size()));
      xml.writeAttribute("failures", count(results, Status.FAILED));
      xml.writeAttribute("errors", count(results, Status.BROKEN));
      for (TestResult result : results) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "headwater");
        xml.writeAttribute("name", printable(result.name()));
        xml.writeAttribute("time", BigDecimal.valueOf(result.elapsed().toMillis(), 3).toString());
        if (result.isBad()) {
          xml.writeStartElement(result.status() == Status.FAILED ? "failure" : "error");
          xml.writeAttribute("message", details(result).lines().findFirst().orElse(""));
          xml.writeCharacters(details(result));
          xml.writeEndElement();
        }
        xml.writeEndElement();
      }
      xml.writeEndDocument();
    } catch (XMLStreamException impossible) {
      throw new IllegalStateException(impossible);
    }
    return text + "\n";
  }

  private static boolean failsByDifferences(TestResult result) {
    return result.isBad() && result.errors().isEmpty() && !result.differences().isEmpty();
  }

  private static String details(TestResult result) {
    StringBuilder text = new StringBuilder();
    result.errors().stream()
        .limit(DIFFERENCES_SHOWN)
        .forEach(error -> text.append("error: " + error + "\n"));
    for (Difference difference : result.differences().stream().limit(DIFFERENCES_SHOWN).toList()) {
      text.append(difference.stream() + ": " + difference.subject() + "\n")
          .append(line('-', difference.expected()))
          .append(line('+', difference.actual()));
    }
    int hidden = result.differences().size() - DIFFERENCES_SHOWN;
    text.append(hidden > 0 ? hidden + " more; --format json lists all\n" : "");
    return printable(text + Reports.warnings(result.doubts()));
  }

  private static String line(char sign, @Nullable String value) {
    if (value == null) {
      return "";
    }
    String shown =
        value.length() > MAX_VALUE_LENGTH ? value.substring(0, MAX_VALUE_LENGTH) + "..." : value;
    return "  " + sign + " " + shown + "\n";
  }

  /** Neither a terminal nor XML takes every character that an API may send. */
  private static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF&&[^\\n]]", "?");
  }

  private static String count(List<TestResult> results, Status status) {
    return Long.toString(results.stream().filter(result -> result.status() == status).count());
  }
}
