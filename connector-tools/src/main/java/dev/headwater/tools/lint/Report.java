package dev.headwater.tools.lint;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.util.List;

/** What lint found in one manifest, in the order of its lines, and the streams that it saw. */
public record Report(List<Finding> findings, List<StreamStatus> streams) {
  /** A stream, and whether it and its parents bind. */
  public record StreamStatus(String name, Location location, boolean binds) {}

  static Report unreadable(Failure failure, String file) {
    Findings findings = new Findings(file);
    findings.add(Rule.UNREADABLE, failure);
    return new Report(findings.all(), List.of());
  }
}
