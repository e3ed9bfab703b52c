package dev.headwater.run;

import static java.util.Objects.requireNonNull;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads schemas, and the files that they refer to, from a manifest's folder and nowhere else. */
public final class SchemaFiles {
  private static final String REF = "$ref";
  private static final int MAX_VALUES = 1_000_000;
  private static final int MAX_DEPTH = 400;

  private final @Nullable Path folder;
  private final Function<Path, Node> reader;
  private final Set<Path> filesRead = ConcurrentHashMap.newKeySet();

  /** Without a folder, there are no files. */
  SchemaFiles(@Nullable Path folder) {
    this(folder, file -> Documents.read(file, "schema"));
  }

  private SchemaFiles(@Nullable Path folder, Function<Path, Node> reader) {
    this.folder = folder;
    this.reader = reader;
  }

  /** The files beside a manifest. There are none unless the manifest is itself a file. */
  public static SchemaFiles beside(Location manifest) {
    return new SchemaFiles(folderOf(manifest.file()));
  }

  /** The same, for a reader that has texts of those files which are not saved yet. */
  public static SchemaFiles beside(Location manifest, Function<Path, Node> reader) {
    return new SchemaFiles(folderOf(manifest.file()), reader);
  }

  public static String defaultPath(String stream) {
    return "schemas/" + stream + ".json";
  }

  /** The files that schemas have come from so far. */
  public Set<Path> filesRead() {
    return Set.copyOf(filesRead);
  }

  /** The schema of a stream that names no loader, which is empty unless its default file exists. */
  public Map<String, @Nullable Object> loadDefault(String stream, Location askedAt) {
    Node.Mapping schema = loadDefaultNode(stream, askedAt);
    return schema == null ? Map.of() : schema.value();
  }

  public Node.@Nullable Mapping loadDefaultNode(String stream, Location askedAt) {
    String path = defaultPath(stream);
    return path.contains("../") ? null : loadNode(path, askedAt);
  }

  /** Returns null if there is no such file. */
  public @Nullable Map<String, @Nullable Object> load(String path, Location askedAt) {
    Node.Mapping schema = loadNode(path, askedAt);
    return schema == null ? null : schema.value();
  }

  /** Each part of the schema knows where it is written. Null if there is no such file. */
  public Node.@Nullable Mapping loadNode(String path, Location askedAt) {
    String relative = path.replaceFirst("^(\\.?/)+", "");
    Path file = find(folder, relative, askedAt);
    if (file == null && relative.matches("source_\\w+/.*")) {
      // A Python connector's paths start with its package, which is where its manifest lies.
      file = find(folder, relative.substring(relative.indexOf('/') + 1), askedAt);
    }
    if (file == null) {
      return null;
    }
    Inlining inlining = new Inlining();
    Node root = inlining.read(file);
    if (!(inlining.expand(root, file, 0) instanceof Node.Mapping schema)) {
      throw Failure.config(root.location(), "a schema must be an object, not " + root.kind());
    }
    return schema;
  }

  private @Nullable Path find(@Nullable Path base, String relative, Location askedAt) {
    if (folder == null || base == null) {
      return null;
    }
    try {
      Path file = base.resolve(relative).normalize();
      if (!file.startsWith(folder) || !file.toRealPath().startsWith(folder)) {
        throw Failure.config(
            askedAt,
            "\"" + relative + "\" leads out of the manifest's folder; move the file into it");
      }
      return Files.isRegularFile(file) ? file : null;
    } catch (IOException | InvalidPathException missing) {
      return null;
    }
  }

  private static @Nullable Path folderOf(String manifest) {
    try {
      Path file = Path.of(manifest).toAbsolutePath();
      return Files.isRegularFile(file) ? requireNonNull(file.getParent()).toRealPath() : null;
    } catch (IOException | InvalidPathException noFile) {
      return null;
    }
  }

  /** Replaces the references of one schema with what they name. */
  private final class Inlining {
    private final Map<Path, Node> documents = new HashMap<>();
    private final Set<Node> open = Collections.newSetFromMap(new IdentityHashMap<>());
    private int values;

    Node read(Path file) {
      filesRead.add(file);
      return documents.computeIfAbsent(file, reader);
    }

    Node expand(Node node, Path file, int depth) {
      if (++values > MAX_VALUES || depth > MAX_DEPTH) {
        throw Failure.config(
            node.location(),
            "with its references, this schema has more than %s values or %s levels"
                .formatted(MAX_VALUES, MAX_DEPTH));
      }
      if (node.get(REF) instanceof Node.Scalar reference
          && reference.value() instanceof String address) {
        return follow(address, reference.location(), file, depth);
      } else if (node instanceof Node.Mapping mapping) {
        Map<String, Node> object = new LinkedHashMap<>();
        mapping.entries().forEach((key, child) -> object.put(key, expand(child, file, depth + 1)));
        return new Node.Mapping(object, node.location());
      } else if (node instanceof Node.Sequence list) {
        List<Node> items = new ArrayList<>();
        list.items().forEach(child -> items.add(expand(child, file, depth + 1)));
        return new Node.Sequence(items, node.location());
      }
      return node;
    }

    private Node follow(String address, Location location, Path from, int depth) {
      String[] parts = address.split("#", 2);
      Path file =
          parts[0].isEmpty()
              ? from
              : find(requireNonNull(folder).resolve("schemas/shared"), parts[0], location);
      file = file == null ? find(from.getParent(), parts[0], location) : file;
      Node target = file == null ? null : read(file).at(parts.length == 1 ? "" : parts[1]);
      if (file == null || target == null) {
        throw Failure.config(
            location,
            "the reference \"%s\" leads nowhere in schemas/shared or beside this file"
                .formatted(address));
      }
      // A schema that contains itself cannot be written out, so the inner one allows anything.
      if (!open.add(target)) {
        return new Node.Mapping(Map.of(), location);
      }
      Node expanded = expand(target, file, depth + 1);
      open.remove(target);
      if (expanded instanceof Node.Mapping object) {
        object.entries().remove("definitions");
      }
      return expanded;
    }
  }
}
