package dev.headwater.tools.publish;

import dev.headwater.engine.PythonCode;
import dev.headwater.failure.Failure;
import dev.headwater.inspect.Outline;
import dev.headwater.tools.diff.Diff;
import dev.headwater.tools.diff.Step;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Compares a connector with what its repository holds. */
final class ReleasePlanner {
  private static final long MAX_UNPACKED_BYTES = 256 << 20;

  private ReleasePlanner() {}

  static ReleasePlan plan(Repository repository, String tag, ConnectorFiles connector)
      throws IOException {
    Outline outline = connector.outline();
    List<Version> published =
        repository.tags().stream()
            .map(Version::parse)
            .filter(Objects::nonNull)
            .sorted(Version.ORDER.reversed())
            .toList();
    List<String> tags = published.stream().map(Version::tag).toList();
    Version version = Version.parse(tag);
    Version previous = Version.previous(tag, published);
    boolean replaces = Version.isFixed(tag) && tags.contains(tag);
    if (previous == null) {
      return new ReleasePlan(tags, null, null, null, replaces, false, List.of(), connector.hash());
    }
    List<String> warnings = new ArrayList<>();
    String python = connector.python() == null ? null : connector.python().code().source();
    Diff diff =
        outline == null
            ? null
            : changesSince(repository, previous.tag(), outline, python, warnings);
    Step needed = diff == null ? Step.NONE : diff.step();
    Step taken = version == null ? Step.MAJOR : version.stepFrom(previous);
    if (needed == Step.MINOR && taken == Step.PATCH) {
      warnings.add(tag + " is a patch step, but the changes make a minor one");
    }
    if (needed == Step.MAJOR && version == null) {
      warnings.add(tag + " is no version, so nothing tells its users of the breaking changes");
    }
    String suggested = previous.after(needed);
    if (tags.contains(suggested)) {
      suggested = published.get(0).after(needed);
    }
    boolean breaking = needed == Step.MAJOR && taken != Step.MAJOR;
    return new ReleasePlan(
        tags, previous.tag(), diff, suggested, replaces, breaking, warnings, connector.hash());
  }

  private static @Nullable Diff changesSince(
      Repository repository,
      String tag,
      Outline outline,
      @Nullable String python,
      List<String> warnings)
      throws IOException {
    try (TempFolder scratch = new TempFolder()) {
      Path folder = scratch.folder();
      repository.readLastLayer(tag, layer -> unpackConnector(layer, folder));
      Path manifest = folder.resolve(ImageLayout.MANIFEST);
      if (!Files.exists(manifest)) {
        warnings.add(tag + " holds no manifest published by Headwater, so nothing was compared");
        return null;
      }
      try {
        Path earlier = folder.resolve(PythonCode.FILE);
        return Diff.between(Outline.read(manifest), outline)
            .withCode(Files.exists(earlier) ? PythonCode.read(earlier) : null, python);
      } catch (Failure unreadable) {
        warnings.add(
            "the manifest of %s cannot be read, so nothing was compared: %s"
                .formatted(tag, unreadable.reason()));
        return null;
      }
    }
  }

  private static void unpackConnector(InputStream layer, Path folder) throws IOException {
    String prefix = ImageLayout.CONNECTOR.substring(1) + "/";
    long unpacked = 0;
    try (TarArchiveInputStream tar =
        new TarArchiveInputStream(new GZIPInputStream(layer), "UTF-8")) {
      for (TarArchiveEntry entry = tar.getNextEntry();
          entry != null && (unpacked += entry.getSize()) <= MAX_UNPACKED_BYTES;
          entry = tar.getNextEntry()) {
        if (entry.isFile() && entry.getName().startsWith(prefix)) {
          Path file = folder.resolve(entry.getName().substring(prefix.length())).normalize();
          if (file.startsWith(folder)) {
            FileUtils.copyToFile(tar, file.toFile());
          }
        }
      }
    } catch (ZipException otherCompression) {
      // Then it is not one of ours.
    }
  }
}
