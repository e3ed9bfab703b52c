package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Part;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.template.syntax.Lookup;
import dev.headwater.time.IsoDuration;
import java.time.Clock;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The manifest being linted, with what the checks have in common. */
final class Subject {
  private static final int MAX_MONTHS = 12 * 10_000;
  private static final Scope NO_VARIABLES = Scope.root(Clock.systemUTC(), warning -> {});

  private final Part root;
  private final Layout layout;
  private final Findings findings;
  private final List<Part> parts = new ArrayList<>();
  private final Map<Location, Integer> uses = new HashMap<>();
  private final Map<String, List<Lookup>> lookups = new HashMap<>();
  private final Map<String, String> syntaxErrors = new HashMap<>();

  Subject(Part root, Layout layout, Findings findings) {
    this.root = root;
    this.layout = layout;
    this.findings = findings;
    collect(root);
  }

  Part root() {
    return root;
  }

  Layout layout() {
    return layout;
  }

  Findings findings() {
    return findings;
  }

  /** Every use of every component. */
  List<Part> parts() {
    return parts;
  }

  List<Part> parts(String type) {
    return parts.stream().filter(part -> part.type().equals(type)).toList();
  }

  /** Every use of a stream, also as a parent. A template for streams is not one yet. */
  List<StreamView> streams() {
    return parts("DeclarativeStream").stream()
        .filter(stream -> !Parts.isInTemplate(stream))
        .map(stream -> new StreamView(this, stream))
        .toList();
  }

  /** How many parts use the template that is written at a place. */
  int uses(Node template) {
    return uses.getOrDefault(template.location(), 0);
  }

  /** What a template reads, which is nothing if it is malformed. */
  List<Lookup> lookups(Part.Text text) {
    return lookups.getOrDefault(text.template().source(), List.of());
  }

  boolean reads(Part.Text text, String variable) {
    return lookups(text).stream().anyMatch(lookup -> lookup.variable().equals(variable));
  }

  @Nullable String syntaxError(Part.Text text) {
    return syntaxErrors.get(text.template().source());
  }

  /** What a template renders, or null if that depends on more than its parameters. */
  @Nullable String constant(Part.Text text) {
    if (!lookups(text).stream().allMatch(lookup -> lookup.variable().equals("parameters"))) {
      return null;
    }
    try {
      return text.template().text(NO_VARIABLES);
    } catch (Failure broken) {
      return null;
    }
  }

  /** The same for a field, with its default if it is not set. */
  @Nullable String constant(Part part, String field, String ifUnset) {
    Part.Text text = Parts.text(part, field);
    return text == null ? ifUnset : constant(text);
  }

  /** A field's duration, or null if it is not set, not constant or makes no sense. */
  @Nullable IsoDuration duration(Part part, String field) {
    String text = constant(part, field, "");
    try {
      IsoDuration duration = text == null || text.isEmpty() ? null : IsoDuration.parse(text);
      return duration == null || Math.abs(duration.totalMonths()) > MAX_MONTHS ? null : duration;
    } catch (DateTimeException reportedElsewhere) {
      return null;
    }
  }

  private void collect(Part part) {
    parts.add(part);
    for (Part.Text text : part.texts()) {
      uses.merge(text.node().location(), 1, Integer::sum);
      lookups.computeIfAbsent(text.template().source(), source -> parse(text.template()));
    }
    part.children().forEach(this::collect);
  }

  private List<Lookup> parse(Template template) {
    try {
      return template.lookups();
    } catch (Failure malformed) {
      syntaxErrors.put(template.source(), malformed.reason());
      return List.of();
    }
  }
}
