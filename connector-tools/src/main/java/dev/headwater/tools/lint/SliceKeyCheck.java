package dev.headwater.tools.lint;

import dev.headwater.failure.Suggestions;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.StreamNode;
import dev.headwater.inspect.TemplateNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds templates that look in the slice for a key which it never has. */
record SliceKeyCheck(StreamNode stream, SourceMap source, Findings findings) {
  private static final Set<String> ALWAYS_THERE =
      Set.of("partition", "_partition", "cursor_slice", "extra_fields", "parent_slice");

  void run() {
    Set<String> keys = sliceKeys();
    if (keys == null) {
      return;
    }
    List<TemplateNode> templates = new ArrayList<>(stream.component().templatesIn("retriever"));
    templates.addAll(stream.component().templatesIn("transformations"));
    for (TemplateNode template : templates) {
      template.reads().stream()
          .filter(use -> use.isOfSlice() && !use.guarded() && !use.keys().isEmpty())
          .map(use -> use.keys().get(0))
          .filter(key -> !keys.contains(key) && !ALWAYS_THERE.contains(key))
          .distinct()
          .forEach(
              key ->
                  findings.addIfUnanimous(
                      Rule.UNKNOWN_SLICE_KEY,
                      template.location(),
                      "the slice has no key \"" + key + "\"" + Suggestions.didYouMean(key, keys),
                      source.guess(template, key, Suggestions.closest(key, keys)),
                      template.users()));
    }
  }

  /** Null if the keys are not known before a read. */
  private @Nullable Set<String> sliceKeys() {
    List<ComponentNode> components = new ArrayList<>(stream.retrieval());
    components.addAll(stream.component().componentsIn("incremental_sync"));
    List<@Nullable String> keys = new ArrayList<>();
    for (ComponentNode component : components) {
      switch (component.type()) {
        case "ParentStreamConfig", "UnionPartitionRouter" ->
            keys.add(component.constant("partition_field", ""));
        case "ListPartitionRouter" -> keys.add(component.constant("cursor_field", ""));
        case "DatetimeBasedCursor", "IncrementingCountCursor" -> {
          keys.add(component.constant("partition_field_start", "start_time"));
          keys.add(component.constant("partition_field_end", "end_time"));
        }
        case "TokenCursor" -> keys.add("token");
        default -> {}
      }
    }
    return keys.contains(null) || components.stream().anyMatch(ComponentNode::isOpaque)
        ? null
        : new LinkedHashSet<>(keys);
  }
}
