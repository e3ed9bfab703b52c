package dev.headwater.tools.draft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.headwater.document.AtomicFiles;
import dev.headwater.document.PrivateFolders;
import dev.headwater.failure.Failure;
import dev.headwater.value.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** A connector's folder, laid out as the IDE's workspace has it. */
record ConnectorFolder(Path path) {
  Path manifest() {
    return path.resolve("manifest.yaml");
  }

  Path config() {
    return path.resolve("secrets/config.json");
  }

  /** Finds out before any request whether the draft could be written. */
  void requireWritable(boolean mayReplace) {
    for (Path file : List.of(manifest(), config())) {
      if (!mayReplace && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        throw Failure.config(
            null, file + " exists; name another folder, or replace it with --force");
      }
    }
    Path existing = path.toAbsolutePath();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw Failure.config(
          null, "--out " + path + ": " + existing + " is not a folder that you may write to");
    }
  }

  /** The manifest comes last, since it is what makes the folder a connector. */
  void write(Drafted drafted) {
    try {
      ByteArrayOutputStream values = new ByteArrayOutputStream();
      try (JsonGenerator generator = Json.FACTORY.createGenerator(values)) {
        Json.write(generator.useDefaultPrettyPrinter(), drafted.values());
      }
      values.write('\n');
      Files.createDirectories(path);
      PrivateFolders.ensure(path.resolve("secrets"));
      AtomicFiles.writePrivate(config(), values.toByteArray());
      AtomicFiles.write(manifest(), drafted.manifest().getBytes(UTF_8));
    } catch (IOException refused) {
      throw Failure.system(null, "cannot write to " + path + ": " + refused.getMessage());
    }
  }
}
