package dev.headwater.tools.diff;

import static dev.headwater.tools.diff.Step.MAJOR;
import static dev.headwater.tools.diff.Step.MINOR;
import static dev.headwater.tools.diff.Step.PATCH;

import dev.headwater.document.Node;
import dev.headwater.inspect.StreamOutline;
import dev.headwater.inspect.StreamOutline.State;
import dev.headwater.schema.JsonSchema;
import dev.headwater.schema.SchemaChange;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How one stream differs between two versions. */
final class StreamChanges {
  private static final Set<String> COMPARED_APART =
      Set.of("type", "name", "primary_key", "schema_loader");

  private static final List<String> IDENTIFYING =
      List.of("name", "primary_key", "incremental_sync.cursor_field");

  private final List<Change> changes = new ArrayList<>();
  private final String subject;

  private StreamChanges(String subject) {
    this.subject = subject;
  }

  static List<Change> between(String subject, StreamOutline before, StreamOutline after) {
    StreamChanges found = new StreamChanges(subject);
    found.compareConditions(before.condition(), after.condition());
    found.compareKeys(before.primaryKey(), after.primaryKey());
    found.compareStates(before.state(), after.state());
    boolean stateExplained = found.changes.stream().anyMatch(change -> change.step() != PATCH);
    found.compareMappings(before.definition(), after.definition());
    found.compareSchemas(before.schema(), after.schema());
    List<String> edited =
        Diff.differingKeys(before.definition(), after.definition()).stream()
            .filter(key -> !COMPARED_APART.contains(key) || isRunTimeSchema(key, before, after))
            .filter(key -> !(stateExplained && key.equals("incremental_sync")))
            .toList();
    if (!edited.isEmpty()) {
      found.add(PATCH, "is read differently: " + String.join(", ", edited));
    }
    return found.changes;
  }

  private static boolean isRunTimeSchema(String key, StreamOutline before, StreamOutline after) {
    return key.equals("schema_loader") && before.schema() == null && after.schema() == null;
  }

  private void compareConditions(String before, String after) {
    if (after.isEmpty() && !before.isEmpty()) {
      add(MINOR, "now exists under every config");
    } else if (!after.equals(before)) {
      add(MAJOR, "now exists only if " + after);
    }
  }

  private void compareMappings(Node before, Node after) {
    for (String field : IDENTIFYING) {
      if (!mappedInto(field, before).equals(mappedInto(field, after))) {
        add(MAJOR, "its streams get their " + field + " in another way");
      }
    }
  }

  /**
   * What a dynamic stream's resolver writes into a field of its template, or into its parameter.
   */
  private static List<String> mappedInto(String field, Node stream) {
    List<String> values = new ArrayList<>();
    Node resolver = stream.get("components_resolver");
    Node mappings = resolver == null ? null : resolver.get("components_mapping");
    for (Object item : Values.listOrEmpty(mappings == null ? null : mappings.value())) {
      Map<String, @Nullable Object> mapping = Values.objectOrEmpty(item);
      String path =
          Values.listOrEmpty(mapping.get("field_path")).stream()
              .map(String::valueOf)
              .filter(key -> !key.equals("$parameters"))
              .collect(Collectors.joining("."));
      if (path.equals(field)) {
        values.add(Json.print(mapping.get("value")));
      }
    }
    return values;
  }

  private void compareKeys(List<String> before, List<String> after) {
    if (before.isEmpty() && !after.isEmpty()) {
      // Users who chose a key of their own are now deduplicated by this one.
      add(MAJOR, "now has the primary key " + after);
    } else if (!Set.copyOf(before).equals(Set.copyOf(after))) {
      add(
          MAJOR,
          after.isEmpty()
              ? "lost its primary key " + before
              : "the primary key changed from %s to %s".formatted(before, after));
    }
  }

  private void compareStates(@Nullable State before, @Nullable State after) {
    if (before == null || after == null) {
      if (before != null) {
        add(MAJOR, "is no longer incremental: it lost the cursor " + before.cursorField());
      } else if (after != null) {
        add(MINOR, "is now incremental, by " + after.cursorField());
      }
      return;
    }
    if (!before.cursorField().equals(after.cursorField())) {
      add(
          MAJOR,
          "the cursor changed from %s to %s".formatted(before.cursorField(), after.cursorField()));
    }
    if (!before.isToken() && !after.isToken() && !before.format().equals(after.format())) {
      String change =
          "the state's cursor changed from %s to %s"
              .formatted(describeFormat(before), describeFormat(after));
      if (after.otherFormats().contains(before.format())) {
        add(MINOR, change + ", and the old form is still read");
      } else {
        boolean dates = !before.format().isEmpty() && !after.format().isEmpty();
        add(MAJOR, change + (dates ? "; keep the old one in cursor_datetime_formats" : ""));
      }
    }
    if (before.format().equals(after.format()) && !before.zone().equals(after.zone())) {
      add(
          MAJOR,
          "the saved cursor is now read in %s rather than %s"
              .formatted(after.zone(), before.zone()));
    }
    String old = describeLayout(before);
    String now = describeLayout(after);
    if (!old.equals(now)) {
      add(MAJOR, "the state changed from " + old + " to " + now);
    }
  }

  private static String describeFormat(State state) {
    return state.format().isEmpty() ? "a number" : state.format();
  }

  private static String describeLayout(State state) {
    if (state.partitionKeys().isEmpty()) {
      return "one cursor";
    }
    return state.shared()
        ? "a cursor shared by all partitions"
        : "a cursor for each " + String.join(" and ", state.partitionKeys());
  }

  private void compareSchemas(
      @Nullable Map<String, @Nullable Object> before,
      @Nullable Map<String, @Nullable Object> after) {
    if (before != null && after != null) {
      for (SchemaChange change :
          SchemaChange.betweenRecords(JsonSchema.of(before), JsonSchema.of(after))) {
        add(Step.of(change), "the field " + change.path() + " " + change.description());
      }
    } else if (before != null || after != null) {
      add(
          MINOR,
          "its schema is %s decided at run time, so its fields were not compared"
              .formatted(after == null ? "now" : "no longer"));
    }
  }

  private void add(Step step, String message) {
    changes.add(new Change(step, subject, message));
  }
}
