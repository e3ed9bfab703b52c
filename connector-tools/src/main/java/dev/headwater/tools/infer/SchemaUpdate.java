package dev.headwater.tools.infer;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.document.TextFiles;
import dev.headwater.engine.PluginSet;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.StreamNode;
import dev.headwater.tools.lint.Fix;
import dev.headwater.tools.lint.SourceEdits;
import dev.headwater.tools.lint.SourceFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compares the schemas of a manifest with records, and widens them to hold those records. It edits
 * the texts of the manifest and its schema files in memory, each part where it is written, so
 * references and comments stay.
 */
public final class SchemaUpdate {
  private static final int MAX_ROUNDS = 100;

  private final Path manifest;
  private final String byteOrderMark;
  private final Map<Path, String> originals = new LinkedHashMap<>();
  private final Map<Path, String> texts = new HashMap<>();

  /** The manifest's text need not be saved. Its path names the folder of the schema files. */
  public SchemaUpdate(Path manifest, String text) {
    this.manifest = manifest;
    byteOrderMark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
    originals.put(manifest, text.substring(byteOrderMark.length()));
  }

  /** The fields of records, for a stream that has no schema to compare them with. */
  public static List<ComparedField> fieldsOf(List<@Nullable Object> records) {
    return RecordComparison.of(List.of(), records).fields();
  }

  /** Throws if the stream's schema is not written in the manifest or a file, or is broken. */
  public List<ComparedField> compare(String stream, List<@Nullable Object> records) {
    return RecordComparison.of(schemasOf(stream).get(0).parts(), records).fields();
  }

  /**
   * Adds the fields that are new, and widens those that do not fit. It goes in rounds, because two
   * fields may share one declaration, and a widened one may then have fields of its own. If it
   * throws, the texts are as they were.
   */
  public void widen(String stream, List<@Nullable Object> records) {
    Map<Path, String> before = Map.copyOf(texts);
    try {
      for (int round = 0; ; round++) {
        List<SchemaEdit> edits = editsFor(stream, records);
        if (edits.isEmpty()) {
          return;
        } else if (round == MAX_ROUNDS || !apply(edits)) {
          throw Failure.config(
              edits.get(0).mapping().location(),
              "this part of the schema is written in a way that only its author can change");
        }
      }
    } catch (Failure refused) {
      texts.putAll(originals);
      texts.putAll(before);
      throw refused;
    }
  }

  public String manifestText() {
    return byteOrderMark + textOf(manifest);
  }

  /** Saves the schema files that have changed, and returns them. */
  public List<Path> saveSchemaFiles() {
    return saveChanged(originals.keySet().stream().filter(file -> !file.equals(manifest)).toList());
  }

  /** The same, with the manifest. */
  List<Path> saveAll() {
    return saveChanged(List.copyOf(originals.keySet()));
  }

  private List<Path> saveChanged(List<Path> files) {
    List<Path> changed =
        files.stream().filter(file -> !textOf(file).equals(originals.get(file))).toList();
    changed.forEach(this::save);
    return changed;
  }

  private void save(Path file) {
    try {
      SourceFiles.save(file, requireNonNull(originals.get(file)), textOf(file));
    } catch (IOException refused) {
      throw Failure.config(
          Location.of(file.toString()), "the file was not updated: " + refused.getMessage());
    }
  }

  private List<SchemaEdit> editsFor(String stream, List<@Nullable Object> records) {
    List<SchemaEdit> edits = new ArrayList<>();
    for (DeclaredSchema schema : schemasOf(stream)) {
      if (schema.parts().isEmpty()) {
        SchemaInference inference = new SchemaInference();
        records.forEach(inference::add);
        edits.add(schema.writeFirst().apply(inference.schema()));
      } else {
        edits.addAll(RecordComparison.of(schema.parts(), records).edits());
      }
    }
    return edits;
  }

  /** A stream that reads in another way once it has a state has a schema for each way. */
  private List<DeclaredSchema> schemasOf(String stream) {
    Node document = parse(manifest);
    Inspection inspection =
        new Inspection(
            document,
            PluginSet.NONE,
            broken -> {
              throw broken;
            });
    List<DeclaredSchema> schemas =
        inspection.streams().stream()
            .filter(StreamNode::isEmitted)
            .filter(candidate -> candidate.name().equals(stream))
            .map(found -> DeclaredSchema.of(found, this::parse))
            .toList();
    if (schemas.isEmpty()) {
      throw Failure.config(null, "the manifest lists no stream \"" + stream + "\" of its own");
    }
    return schemas;
  }

  /** Returns whether any text changed. An edit that touches another waits for the next round. */
  private boolean apply(List<SchemaEdit> edits) {
    Map<Path, List<SchemaEdit>> byFile = new LinkedHashMap<>();
    for (SchemaEdit edit : edits) {
      Path file = Path.of(edit.mapping().location().file());
      byFile.computeIfAbsent(file, none -> new ArrayList<>()).add(edit);
    }
    boolean changed = false;
    for (Map.Entry<Path, List<SchemaEdit>> file : byFile.entrySet()) {
      String text = edited(file.getKey(), file.getValue());
      changed |= !text.equals(texts.put(file.getKey(), text));
    }
    return changed;
  }

  private String edited(Path file, List<SchemaEdit> edits) {
    SourceEdits source = new SourceEdits(textOf(file), parse(file));
    List<Fix> fixes = new ArrayList<>();
    for (SchemaEdit edit : edits) {
      Fix fix = edit.change().apply(source);
      if (fix != null) {
        fixes.add(fix);
      }
    }
    // From the end backwards, so that the offsets before an edit stay valid.
    fixes.sort(comparingInt(Fix::start).reversed());
    StringBuilder text = new StringBuilder(textOf(file));
    int untouched = Integer.MAX_VALUE;
    for (Fix fix : fixes) {
      if (fix.start() < untouched && fix.end() <= untouched) {
        text.replace(fix.start(), fix.end(), fix.replacement());
        untouched = fix.start();
      }
    }
    return text.toString();
  }

  private Node parse(Path file) {
    return Documents.parse(textOf(file), file.toString());
  }

  private String textOf(Path file) {
    return texts.computeIfAbsent(
        file, unread -> originals.computeIfAbsent(file, path -> TextFiles.read(path, "schema")));
  }
}
