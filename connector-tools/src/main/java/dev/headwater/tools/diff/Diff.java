package dev.headwater.tools.diff;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;

import dev.headwater.document.Node;
import dev.headwater.engine.PythonCode;
import dev.headwater.inspect.Nodes;
import dev.headwater.inspect.Outline;
import dev.headwater.inspect.StreamOutline;
import dev.headwater.schema.JsonSchema;
import dev.headwater.schema.SchemaChange;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What users would notice between two versions of a connector, the breaking changes first. */
public record Diff(List<Change> changes) {
  private static final String INPUTS = "connection_specification";
  private static final Set<String> UNNOTICED_OR_COMPARED_APART =
      Set.of(
          "type",
          "version",
          "metadata",
          "definitions",
          "schemas",
          "streams",
          "dynamic_streams",
          "spec");

  public static Diff between(Outline before, Outline after) {
    List<Change> changes = new ArrayList<>();
    for (String name : before.streams().keySet()) {
      StreamOutline kept = after.streams().get(name);
      if (kept == null) {
        changes.add(new Change(Step.MAJOR, "stream " + name, "was removed"));
      } else {
        changes.addAll(StreamChanges.between("stream " + name, before.streams().get(name), kept));
      }
    }
    after.streams().keySet().stream()
        .filter(name -> !before.streams().containsKey(name))
        .forEach(name -> changes.add(new Change(Step.MINOR, "stream " + name, "was added")));
    List<SchemaChange> inputs = SchemaChange.betweenConfigs(inputsOf(before), inputsOf(after));
    for (SchemaChange input : inputs) {
      String subject = input.path().isEmpty() ? "config" : "input " + input.path();
      changes.add(new Change(Step.of(input), subject, input.description()));
    }
    List<String> others = new ArrayList<>(differingKeys(before.document(), after.document()));
    others.removeAll(UNNOTICED_OR_COMPARED_APART);
    differingKeys(before.spec(), after.spec()).stream()
        .filter(key -> !key.equals("type") && (!key.equals(INPUTS) || inputs.isEmpty()))
        .forEach(key -> others.add("spec." + key));
    if (!others.isEmpty()) {
      changes.add(new Change(Step.PATCH, "manifest", "changed in " + String.join(", ", others)));
    }
    changes.sort(comparing(Change::step).reversed());
    return new Diff(List.copyOf(changes));
  }

  /**
   * Adds how components.py differs. Only running it would tell what that does to the records.
   *
   * @param before its text, or null if there is none
   */
  public Diff withCode(@Nullable String before, @Nullable String after) {
    if (linesOf(before).equals(linesOf(after))) {
      return this;
    }
    String what = before == null ? "was added" : after == null ? "was removed" : "changed";
    return withUncompared(PythonCode.FILE, what);
  }

  /** Adds a change in the release of the CDK that the Python runs on. */
  Diff withCdk(String before, String after) {
    return before.equals(after)
        ? this
        : withUncompared(PythonCode.METADATA, "names CDK " + after + " and not " + before);
  }

  private Diff withUncompared(String file, String what) {
    Change change = new Change(Step.PATCH, file, what + "; its effect was not compared");
    return new Diff(Stream.concat(changes.stream(), Stream.of(change)).toList());
  }

  private static List<String> linesOf(@Nullable String code) {
    return code == null ? List.of() : code.stripTrailing().lines().toList();
  }

  /** The smallest step of the version that is honest about these changes. */
  public Step step() {
    return changes.stream().map(Change::step).max(naturalOrder()).orElse(Step.NONE);
  }

  /** One change a line. */
  public List<String> lines() {
    return changes.stream().map(Change::line).toList();
  }

  static List<String> differingKeys(Node before, Node after) {
    Set<String> keys = new LinkedHashSet<>(Nodes.entriesOf(before).keySet());
    keys.addAll(Nodes.entriesOf(after).keySet());
    keys.removeIf(key -> same(key, before.get(key), after.get(key)));
    return List.copyOf(keys);
  }

  private static boolean same(String key, @Nullable Node before, @Nullable Node after) {
    if (before == null || after == null) {
      return before == null && after == null;
    }
    // A parent's schema and key are its own changes, and do not alter how its children are read.
    if (key.equals("stream") && before instanceof Node.Mapping && after instanceof Node.Mapping) {
      return Set.of("schema_loader", "primary_key").containsAll(differingKeys(before, after));
    } else if (before instanceof Node.Mapping && after instanceof Node.Mapping) {
      return differingKeys(before, after).isEmpty();
    } else if (before instanceof Node.Sequence old && after instanceof Node.Sequence now) {
      return old.items().size() == now.items().size()
          && IntStream.range(0, old.items().size())
              .allMatch(i -> same("", old.items().get(i), now.items().get(i)));
    }
    return Objects.equals(before.value(), after.value());
  }

  private static JsonSchema inputsOf(Outline outline) {
    return JsonSchema.ofNode(outline.spec().get(INPUTS));
  }
}
