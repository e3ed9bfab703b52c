package dev.headwater.inspect;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.template.Template;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the templates of one manifest have in common. Equal sources are parsed once. */
final class TemplateIndex {
  /** A malformed template has an error, and reads nothing. */
  record Parsed(List<VariableUse> reads, @Nullable String error) {}

  private final Map<String, Parsed> parsed = new HashMap<>();
  private final Map<Location, Integer> uses = new HashMap<>();

  Parsed add(Template template) {
    uses.merge(template.location(), 1, Integer::sum);
    return parsed.computeIfAbsent(template.source(), source -> parse(template));
  }

  int usesOf(Template template) {
    return uses.getOrDefault(template.location(), 0);
  }

  private static Parsed parse(Template template) {
    try {
      return new Parsed(
          template.lookups().stream()
              .map(lookup -> new VariableUse(lookup.variable(), lookup.keys(), lookup.guarded()))
              .toList(),
          null);
    } catch (Failure malformed) {
      return new Parsed(List.of(), malformed.reason());
    }
  }
}
