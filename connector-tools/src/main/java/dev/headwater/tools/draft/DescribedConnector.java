package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.YamlObject.ofType;

import dev.headwater.tools.draft.YamlWriter.Commented;
import dev.headwater.tools.draft.plan.DescribedRequest;
import dev.headwater.tools.draft.plan.RequestPart.Input;
import dev.headwater.tools.draft.plan.RequestPart.ParentValue;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts described endpoints together as a manifest. A parent is added before its children. */
public final class DescribedConnector {
  /**
   * The stream for each of whose records another is read.
   *
   * @param field the field of its records that the child's request needs
   * @param values what the child's partition holds: that field first, then those of the ancestors
   * @param marksRecords whether the child's records need those values to be told apart
   */
  public record Parent(
      String stream, String field, List<ParentValue> values, boolean marksRecords) {}

  private final ManifestDraft manifest;
  private final List<String> names = new ArrayList<>();
  private final Set<Input> inputs = new LinkedHashSet<>();

  public DescribedConnector(String title) {
    manifest = new ManifestDraft(title);
  }

  /**
   * Adds a stream.
   *
   * @param described the schemas of the fields that the description gives a record
   * @param probed whether the sample's records are real, so that their types count
   */
  public void add(
      String name,
      DescribedRequest request,
      DescribedSample sample,
      Map<String, @Nullable Object> described,
      boolean probed,
      @Nullable Parent parent) {
    StreamDraft stream = manifest.addStream(name);
    new DescribedRequestWriter(manifest, stream, DescribedRequestWriter::inPartition)
        .write(request);
    request.inputs().forEach(manifest::declare);
    inputs.addAll(request.inputs());
    sample.writeInto(manifest, stream);

    Map<String, @Nullable Object> fields = new LinkedHashMap<>(described);
    Values.objectOrEmpty(stream.schema.get("properties"))
        .forEach(
            (field, seen) -> {
              boolean showsType =
                  probed && sample.records().stream().anyMatch(record -> record.get(field) != null);
              if (showsType || !fields.containsKey(field)) {
                fields.put(field, seen);
              }
            });
    if (parent != null) {
      stream.router = routerOf(parent);
      if (parent.marksRecords()) {
        mark(stream, parent.values(), fields);
      }
    }
    stream.schema = StreamDraft.schemaOf(fields);
    names.add(name);
  }

  public List<Input> inputs() {
    return List.copyOf(inputs);
  }

  public String text() {
    return manifest.text();
  }

  private Commented routerOf(Parent parent) {
    YamlObject config =
        ofType("ParentStreamConfig")
            .with("stream", YamlObject.referenceTo("streams/" + names.indexOf(parent.stream())))
            .with("parent_key", YamlWriter.literal(parent.field()))
            .with("partition_field", parent.values().get(0).name());
    return new Commented(
        "One request for each record of " + parent.stream() + ".",
        ofType("SubstreamPartitionRouter").with("parent_stream_configs", List.of(config)));
  }

  /** Two parents may have children with the same key, which a sync would then merge. */
  private static void mark(
      StreamDraft stream, List<ParentValue> values, Map<String, @Nullable Object> fields) {
    List<YamlObject> added = new ArrayList<>();
    for (ParentValue value : values) {
      stream.parentKeys.add(value.name());
      String type = value.isText() ? "string" : "integer";
      if (fields.putIfAbsent(value.name(), Map.of("type", List.of(type, "null"))) == null) {
        added.add(
            ofType("AddedFieldDefinition")
                .with("path", List.of(value.name()))
                .with("value", Expressions.template(DescribedRequestWriter.inPartition(value)))
                .with("value_type", type));
      }
    }
    if (!added.isEmpty()) {
      List<@Nullable Object> steps =
          new ArrayList<>(List.of(ofType("AddFields").with("fields", added)));
      String comment = "Tells which parent a record belongs to.";
      Commented earlier = stream.transformations;
      if (earlier != null) {
        steps.addAll(Values.listOrEmpty(earlier.value()));
        comment += " " + earlier.comment();
      }
      stream.transformations = new Commented(comment, steps);
    }
  }
}
