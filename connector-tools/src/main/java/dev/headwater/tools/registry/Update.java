package dev.headwater.tools.registry;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.headwater.cli.TerminalText;
import dev.headwater.document.AtomicFiles;
import dev.headwater.failure.Failure;
import dev.headwater.inspect.Outline;
import dev.headwater.tools.diff.Diff;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** What another release would change in a connector's folder. Only {@link #apply} writes. */
final class Update {
  private static final List<String> FILES =
      List.of(Release.CODE, Release.METADATA, Release.MANIFEST);

  private final Path folder;
  private final Origin origin;
  private final Release release;
  private final Origin next;
  private final Map<String, Content> local;

  Update(Path folder, Origin origin, Release release) {
    this.folder = folder;
    this.origin = origin;
    this.release = release;
    next = release.origin();
    local = readLocal();
  }

  boolean isNeeded() {
    return !origin.equals(next);
  }

  /** Whether it would remove a components.py that the new manifest still needs. */
  boolean losesPython() {
    return release.lacksPython() && isReplaced(Release.CODE);
  }

  /** The user's edited files that the release changes too. */
  List<String> conflicts() {
    return FILES.stream().filter(file -> isReplaced(file) && isEdited(file)).toList();
  }

  /** The plan, as a person reads it. */
  List<String> lines() {
    List<String> lines = new ArrayList<>(manifestChanges());
    if (isReplaced(Release.CODE)) {
      lines.add(codeChange());
    }
    if (isReplaced(Release.METADATA) && release.hasPython()) {
      String image = release.metadata().baseImage().replaceAll("@.*|^[^@]*:", "");
      lines.add(
          "Its Python will run on "
              + (image.isEmpty() ? "the default CDK." : "CDK " + image + "."));
    }
    if (!origin.license().equals(next.license())) {
      License license = release.license();
      lines.add(
          "The licence changes from %s to %s. %s"
              .formatted(origin.license(), license.name(), license.terms()));
    }
    if (!origin.registry().equals(next.registry())) {
      lines.add(
          "The registry changes from %s to %s.".formatted(origin.registry(), next.registry()));
    }
    release.metadata().breakingChanges().entrySet().stream()
        .filter(note -> Names.isLater(note.getKey(), origin.version()))
        .filter(note -> !Names.isLater(note.getKey(), next.version()))
        .forEach(
            note -> lines.add("Its publisher says of " + note.getKey() + ": " + note.getValue()));
    lines.addAll(release.warnings());
    for (String file : FILES) {
      if (isEdited(file) && !isChangedByRelease(file)) {
        lines.add("Your edits to " + file + " stay, since this version does not change it.");
      }
    }
    conflicts()
        .forEach(file -> lines.add("You have edited " + file + ", which this version replaces."));
    return lines;
  }

  /**
   * Returns the copies that it kept of edited files. The note comes last, so that an update which
   * is cut short is finished by the next.
   */
  List<Path> apply() {
    Map<String, Content> now = readLocal();
    for (String file : FILES) {
      if (!Objects.equals(hashOf(now.get(file)), hashOf(local.get(file)))) {
        throw Failure.config(
            null, folder.resolve(file) + " has changed since the plan was made; update again");
      }
    }
    try {
      List<Path> copies = new ArrayList<>();
      for (String file : conflicts()) {
        copies.add(Files.copy(folder.resolve(file), copyNameOf(file)));
      }
      for (String file : FILES.stream().filter(this::isReplaced).toList()) {
        Content content = release.published().get(file);
        if (content == null) {
          Files.delete(folder.resolve(file));
        } else {
          AtomicFiles.write(folder.resolve(file), content.bytes());
        }
      }
      AtomicFiles.write(
          folder.resolve(Origin.FILE), requireNonNull(release.files().get(Origin.FILE)));
      return copies;
    } catch (IOException refused) {
      throw NewFolder.cannotWrite(folder, refused);
    }
  }

  private Map<String, Content> readLocal() {
    Map<String, Content> files = new HashMap<>();
    FILES.stream()
        .filter(file -> Files.exists(folder.resolve(file)))
        .forEach(file -> files.put(file, Content.read(folder.resolve(file))));
    return files;
  }

  private boolean isEdited(String file) {
    String hash = hashOf(local.get(file));
    return hash != null && !hash.equals(origin.hashes().get(file));
  }

  private boolean isChangedByRelease(String file) {
    return !Objects.equals(origin.hashes().get(file), next.hashes().get(file));
  }

  private boolean isReplaced(String file) {
    return (isChangedByRelease(file) || !local.containsKey(file))
        && !Objects.equals(hashOf(local.get(file)), next.hashes().get(file));
  }

  private static @Nullable String hashOf(@Nullable Content content) {
    return content == null ? null : content.hash();
  }

  private Path copyNameOf(String file) {
    String stem = file + ".edited-" + origin.version();
    Path copy = folder.resolve(stem);
    for (int number = 2; Files.exists(copy, LinkOption.NOFOLLOW_LINKS); number++) {
      copy = folder.resolve(stem + "-" + number);
    }
    return copy;
  }

  private List<String> manifestChanges() {
    if (!isReplaced(Release.MANIFEST)) {
      return List.of("The manifest does not change.");
    }
    Diff diff;
    try {
      diff = Diff.between(Outline.read(folder.resolve(Release.MANIFEST)), outlineOfRelease());
    } catch (Failure broken) {
      return List.of("The manifests cannot be compared: " + broken.getMessage());
    }
    if (diff.changes().isEmpty()) {
      return List.of("Nothing that a user would notice changes in the manifest.");
    }
    List<String> lines = new ArrayList<>(diff.lines());
    lines.add("This is a " + diff.step() + " step.");
    return lines;
  }

  private Outline outlineOfRelease() {
    Content manifest = requireNonNull(release.published().get(Release.MANIFEST));
    Path scratch = FileUtils.getTempDirectory().toPath().resolve("headwater-" + UUID.randomUUID());
    try {
      Files.createDirectory(scratch);
      return Outline.read(Files.write(scratch.resolve(Release.MANIFEST), manifest.bytes()));
    } catch (IOException refused) {
      throw NewFolder.cannotWrite(scratch, refused);
    } finally {
      FileUtils.deleteQuietly(scratch.toFile());
    }
  }

  private String codeChange() {
    Content before = local.get(Release.CODE);
    Content after = release.published().get(Release.CODE);
    if (after == null) {
      return "components.py is removed.";
    } else if (before == null) {
      return "components.py is new. It is Python code, which runs with your rights.";
    }
    Multiset<String> old = HashMultiset.create(before.text().lines().toList());
    Multiset<String> fresh = HashMultiset.create(after.text().lines().toList());
    return "components.py changes: %s added, %d removed. It is Python code, which runs with your rights."
        .formatted(
            TerminalText.count(Multisets.difference(fresh, old).size(), "line"),
            Multisets.difference(old, fresh).size());
  }
}
