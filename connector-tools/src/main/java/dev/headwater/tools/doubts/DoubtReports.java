package dev.headwater.tools.doubts;

import dev.headwater.run.Doubt;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes doubts alike in the reports of every command. */
public final class DoubtReports {
  private DoubtReports() {}

  /** One line for each. */
  public static String text(List<Doubt> doubts) {
    return doubts.stream()
        .map(doubt -> "warning: " + doubt.message() + "\n")
        .collect(Collectors.joining());
  }

  public static List<Object> json(List<Doubt> doubts) {
    return doubts.stream().map(DoubtReports::json).toList();
  }

  private static Object json(Doubt doubt) {
    Map<String, @Nullable Object> json = Values.objectOf("stream", doubt.stream());
    json.put("code", doubt.code().toString());
    json.put("file", doubt.location().file());
    json.put("line", (long) doubt.location().line());
    json.put("column", (long) doubt.location().column());
    json.put("evidence", doubt.evidence());
    json.put("cure", doubt.cure());
    return json;
  }
}
