package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.Nodes;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reports what the runtime would refuse before its first request, and lists the streams. */
final class BindingCheck {
  private final Inspection manifest;
  private final Findings findings;
  private final boolean reports;
  private final Set<Location> reported = new HashSet<>();
  private final Set<Location> undefinedAt = new HashSet<>();
  private final Set<ComponentNode> broken = new HashSet<>();
  private final Map<String, Report.StreamStatus> streams = new LinkedHashMap<>();

  /**
   * With {@code reports} false, it only lists the streams.
   *
   * @param undefined the names of classes that bind, but that the Python does not define
   */
  BindingCheck(Inspection manifest, Findings findings, boolean reports, List<Node> undefined) {
    this.manifest = manifest;
    this.findings = findings;
    this.reports = reports;
    undefined.forEach(name -> undefinedAt.add(name.location()));
  }

  List<Report.StreamStatus> run() {
    bind(manifest.root());
    list(manifest.root());
    checkNamesInCheck();
    return List.copyOf(streams.values());
  }

  /** Binding stops at a first mistake, so each part is bound on its own. */
  private void bind(ComponentNode component) {
    component.children().forEach(this::bind);
    Node className = component.node().get("class_name");
    if (component.children().stream().anyMatch(broken::contains)
        || (className != null && undefinedAt.contains(className.location()))) {
      broken.add(component);
    }
    if (!component.isOpaque() && component.isInStreamTemplate()) {
      return;
    }
    Failure refused = component.bindingFailure();
    if (refused != null) {
      broken.add(component);
      report(refused);
    }
  }

  private void list(ComponentNode owner) {
    for (ComponentNode entry : owner.children("streams")) {
      String name = entry.text("name");
      if (entry.is("ConditionalStreams")) {
        list(entry);
      } else if (!name.isEmpty()) {
        add(name, entry);
      } else if (!broken.contains(entry)) {
        report(Failure.config(entry.node().location(), "a stream needs a \"name\""));
      }
    }
  }

  private void add(String name, ComponentNode stream) {
    Location location = stream.node().location();
    Report.StreamStatus earlier =
        streams.put(name, new Report.StreamStatus(name, location, !broken.contains(stream)));
    // Conditions may well choose between two streams of one name.
    if (earlier != null
        && !earlier.location().equals(location)
        && !stream.isInside("ConditionalStreams")) {
      findings.add(
          Rule.DUPLICATE,
          stream.locationOf("name"),
          "the stream on line " + earlier.location().line() + " is named \"" + name + "\" too");
    }
  }

  private void checkNamesInCheck() {
    ComponentNode check = manifest.root().child("check");
    if (check == null || manifest.root().get("dynamic_streams") != null || streams.isEmpty()) {
      return;
    }
    for (Node name : check.items("stream_names")) {
      String wanted = Nodes.textOf(name);
      if (!streams.containsKey(wanted)) {
        String hint = Suggestions.didYouMean(wanted, streams.keySet());
        report(
            Failure.config(
                name.location(), "the manifest has no stream \"" + wanted + "\"" + hint));
      }
    }
  }

  private void report(Failure failure) {
    Location location = Objects.requireNonNullElse(failure.location(), manifest.root().location());
    if (reports && reported.add(location)) {
      findings.add(
          Inspection.isUnsupportedClass(failure) ? Rule.CUSTOM_CLASS : Rule.INVALID, failure);
    }
  }
}
