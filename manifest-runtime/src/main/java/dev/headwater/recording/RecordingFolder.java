package dev.headwater.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.AtomicFiles;
import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** The files of a recording, as docs/testing.md describes them. */
public final class RecordingFolder {
  public static final String INDEX = "recording.json";
  public static final String EXPECTED = "expected.jsonl";

  private static final String RESPONSES = "responses";

  private final Path folder;
  private final RecordingIndex index;

  private RecordingFolder(Path folder, RecordingIndex index) {
    this.folder = folder;
    this.index = index;
  }

  public static RecordingFolder open(Path folder) {
    return new RecordingFolder(folder, RecordingIndex.read(folder.resolve(INDEX)));
  }

  /** The manifest that was recorded, if it was a file. */
  public @Nullable Path manifest() {
    return index.manifest().isEmpty() ? null : folder.resolve(index.manifest()).normalize();
  }

  public Recording recording() {
    return index.recording(this::body);
  }

  public ReadOutput expected() {
    Path file = folder.resolve(EXPECTED);
    try (BufferedReader text = TextFiles.open(file)) {
      return ReadOutput.parse(text, file.toString());
    } catch (IOException unreadable) {
      throw TextFiles.failure(file, "expected output", unreadable);
    }
  }

  public void expect(ReadOutput output) {
    try {
      AtomicFiles.write(folder.resolve(EXPECTED), output.print().getBytes(UTF_8));
    } catch (IOException failed) {
      throw unwritable(folder, failed);
    }
  }

  public void replaceConfig(Map<String, @Nullable Object> config) throws IOException {
    Path file = folder.resolve(INDEX);
    AtomicFiles.write(file, RecordingIndex.withConfig(file, config).getBytes(UTF_8));
  }

  /** Refuses a folder in which a recording would replace anything but another. */
  public static void requireFree(Path folder) {
    if (!Files.exists(folder)) {
      return;
    }
    try (Stream<Path> entries = Files.list(folder)) {
      if (entries.findAny().isEmpty() || Files.isRegularFile(folder.resolve(INDEX))) {
        return;
      }
    } catch (IOException notAFolder) {
      // The refusal below fits this too.
    }
    throw Failure.config(
        Location.of(folder.toString()),
        "this holds something other than a recording; record into a new or empty folder");
  }

  /** An earlier recording stays whole until all of this one is on the disk. */
  static void write(Path folder, Recording recording, ReadOutput output, @Nullable Path manifest) {
    requireFree(folder);
    Path draft = folder.resolve(".draft-" + UUID.randomUUID());
    try {
      Files.createDirectories(draft.resolve(RESPONSES));
      List<String> bodyFiles = new ArrayList<>();
      for (RecordedExchange exchange : recording.exchanges()) {
        bodyFiles.add(writeBody(exchange.body().get(), bodyFiles.size() + 1, draft));
      }
      String manifestPath =
          manifest == null
              ? ""
              : folder
                  .toRealPath()
                  .relativize(manifest.toFile().getCanonicalFile().toPath())
                  .toString()
                  .replace(File.separatorChar, '/');
      Files.writeString(
          draft.resolve(INDEX), RecordingIndex.print(recording, manifestPath, bodyFiles));
      Files.writeString(draft.resolve(EXPECTED), output.print());
      for (String name : List.of(RESPONSES, EXPECTED, INDEX)) {
        deleteTree(folder.resolve(name));
        Files.move(draft.resolve(name), folder.resolve(name));
      }
    } catch (IOException failed) {
      throw unwritable(folder, failed);
    } finally {
      deleteTree(draft);
    }
  }

  static void deleteTree(Path root) {
    try {
      PathUtils.delete(root);
    } catch (IOException failed) {
      throw unwritable(root, failed);
    }
  }

  /** Returns the file's name, which is empty if the body is. */
  private static String writeBody(byte[] body, int number, Path folder) throws IOException {
    if (body.length == 0) {
      return "";
    }
    String file =
        String.format(
            Locale.ROOT, "%s/%04d.%s", RESPONSES, number, RecordedBodies.extensionOf(body));
    Files.write(folder.resolve(file), body);
    return file;
  }

  // A recording may come from anyone, and what it names would be shown as records.
  private byte[] body(RecordingIndex.ExchangeEntry entry) {
    try {
      Path file = folder.resolve(entry.response()).toRealPath();
      if (!file.startsWith(folder.toRealPath())) {
        throw Failure.config(
            entry.location(), entry.response() + " lies outside the recording's folder");
      }
      try (InputStream source = Files.newInputStream(file)) {
        return RecordedBodies.readWhole(source);
      }
    } catch (IOException | InvalidPathException unreadable) {
      throw Failure.config(entry.location(), "cannot read the response " + entry.response());
    }
  }

  private static Failure unwritable(Path folder, IOException cause) {
    return Failure.config(
        Location.of(folder.toString()),
        "cannot write here (%s: %s)"
            .formatted(cause.getClass().getSimpleName(), cause.getMessage()));
  }
}
