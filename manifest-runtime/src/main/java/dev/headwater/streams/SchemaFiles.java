package dev.headwater.streams;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.run.Context;
import dev.headwater.run.Run;
import dev.headwater.value.Values;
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
import org.jspecify.annotations.Nullable;

/** Reads schemas, and the files that they refer to, from a manifest's folder and nowhere else. */
public final class SchemaFiles {
  private static final String REF = "$ref";
  private static final int MAX_VALUES = 1_000_000;
  private static final int DEEPEST = 400;

  private final @Nullable Path folder;
  private final Set<Path> filesRead = ConcurrentHashMap.newKeySet();

  private SchemaFiles(@Nullable Path folder) {
    this.folder = folder;
  }

  /** Lets a run read schemas from beside a manifest, if that is a file. */
  public static void allow(Run run, Location manifest) {
    run.shared("", SchemaFiles.class, () -> new SchemaFiles(folderOf(manifest.file())));
  }

  /** The files that a run has read schemas from so far. */
  public static Set<Path> readBy(Run run) {
    return Set.copyOf(of(run).filesRead);
  }

  /** A schema from the folder of the manifest that asks for it, or null if there is none. */
  public static @Nullable Map<String, @Nullable Object> beside(Location askedAt, String path) {
    return new SchemaFiles(folderOf(askedAt.file())).load(path, askedAt);
  }

  static SchemaFiles of(Run run) {
    return run.shared("", SchemaFiles.class, () -> new SchemaFiles(null));
  }

  static String defaultPath(Context context) {
    return "schemas/" + context.origin().reading() + ".json";
  }

  /** The schema of a stream that names no loader, which is empty unless its default file exists. */
  public static Map<String, @Nullable Object> loadDefault(Context context, Location stream) {
    String path = defaultPath(context);
    return path.contains("../")
        ? Map.of()
        : requireNonNullElse(of(context.run()).load(path, stream), Map.of());
  }

  /** Returns null if there is no such file. */
  @Nullable Map<String, @Nullable Object> load(String path, Location askedAt) {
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
    Map<String, @Nullable Object> schema = Values.asObject(inlining.expand(root, file, 0));
    if (schema == null) {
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
      return documents.computeIfAbsent(file, unused -> Documents.read(file, "schema"));
    }

    @Nullable Object expand(Node node, Path file, int depth) {
      if (++values > MAX_VALUES || depth > DEEPEST) {
        throw Failure.config(
            node.location(),
            "with its references, this schema has more than %s values or %s levels"
                .formatted(MAX_VALUES, DEEPEST));
      }
      if (node.get(REF) instanceof Node.Scalar reference
          && reference.value() instanceof String address) {
        return follow(address, reference.location(), file, depth);
      } else if (node instanceof Node.Mapping mapping) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        mapping.entries().forEach((key, child) -> object.put(key, expand(child, file, depth + 1)));
        return object;
      } else if (node instanceof Node.Sequence list) {
        List<@Nullable Object> items = new ArrayList<>();
        list.items().forEach(child -> items.add(expand(child, file, depth + 1)));
        return items;
      }
      return node.value();
    }

    private @Nullable Object follow(String address, Location location, Path from, int depth) {
      String[] parts = address.split("#", 2);
      Path file =
          parts[0].isEmpty()
              ? from
              : find(requireNonNull(folder).resolve("schemas/shared"), parts[0], location);
      file = file == null ? find(from.getParent(), parts[0], location) : file;
      Node target = file == null ? null : at(read(file), parts.length == 1 ? "" : parts[1]);
      if (file == null || target == null) {
        throw Failure.config(
            location,
            "the reference \""
                + address
                + "\" leads nowhere in schemas/shared or beside this file");
      }
      // A schema that contains itself cannot be written out, so the inner one allows anything.
      if (!open.add(target)) {
        return new LinkedHashMap<String, @Nullable Object>();
      }
      Object expanded = expand(target, file, depth + 1);
      open.remove(target);
      if (expanded instanceof Map<?, ?> object) {
        object.remove("definitions");
      }
      return expanded;
    }

    private @Nullable Node at(Node root, String pointer) {
      Node node = root;
      for (String step : pointer.split("/", -1)) {
        if (node instanceof Node.Sequence list && step.matches("[0-9]{1,9}")) {
          int index = Integer.parseInt(step);
          node = index < list.items().size() ? list.items().get(index) : null;
        } else if (node != null && !step.isEmpty()) {
          node = node.get(step.replace("~1", "/").replace("~0", "~"));
        }
      }
      return node;
    }
  }
}
