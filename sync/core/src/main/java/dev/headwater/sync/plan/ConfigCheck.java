package dev.headwater.sync.plan;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.store.ConfigChecksums;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.sync.store.SavedState;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notices a second config under one connection's name, which would take over the first one's state
 * and skip its own older rows. A config that was merely edited looks much the same, so only two
 * files that name different places are refused.
 */
final class ConfigCheck {
  private ConfigCheck() {}

  /**
   * Checks the streams that go on from earlier runs.
   *
   * @param start where the source is to resume
   * @throws Failure if the saved state belongs to another config
   */
  static List<RunMessage> warnings(
      String connection,
      ConfigDigest now,
      List<ConfiguredStream> streams,
      SavedState state,
      Checkpoint start) {
    Set<RunMessage> warnings = new TreeSet<>(Comparator.comparing(RunMessage::text));
    for (ConfiguredStream stream : streams) {
      ConfigDigest before = requireNonNull(state.streams().get(stream.id())).config();
      if (before == null) {
        continue;
      }
      boolean resumes =
          start.streams().containsKey(stream.id())
              || (start.shared() != null && stream.isIncremental());
      Set<String> changed = changes(before, now);
      String names = String.join(", ", changed);
      Path other =
          changed.stream().anyMatch(ConfigChecksums::namesPlace) ? otherFile(before, now) : null;
      if (other != null && resumes) {
        throw new Failure(
            SyncError.STATE_OF_OTHER_CONFIG,
            null,
            "the saved state of %s comes from %s, and this config differs in %s, so it would skip rows"
                .formatted(connection, other, names));
      } else if (other != null) {
        warnings.add(
            RunMessage.warning(
                SyncError.NAME_OF_OTHER_CONFIG,
                "%s was last synced with %s, and this config differs in %s"
                    .formatted(connection, other, names)));
      } else if (resumes && !changed.isEmpty()) {
        warnings.add(
            RunMessage.warning(
                SyncError.CONFIG_CHANGED,
                "the config differs in %s from the one that saved the state, so older rows of any other data that it reads are skipped"
                    .formatted(names)));
      }
    }
    return List.copyOf(warnings);
  }

  /** A setting that only one of them has counts if it names a place. */
  private static Set<String> changes(ConfigDigest before, ConfigDigest now) {
    Set<String> names = new TreeSet<>(before.checksums().keySet());
    names.retainAll(now.checksums().keySet());
    Stream.concat(before.checksums().keySet().stream(), now.checksums().keySet().stream())
        .filter(ConfigChecksums::namesPlace)
        .forEach(names::add);
    names.removeIf(name -> Objects.equals(before.checksums().get(name), now.checksums().get(name)));
    return names;
  }

  /** An earlier config file that is still there, and is not one of this run's. */
  private static @Nullable Path otherFile(ConfigDigest before, ConfigDigest now) {
    return before.files().stream()
        .filter(file -> !now.files().contains(file))
        .map(file -> Path.of(URI.create(file)))
        .filter(Files::isRegularFile)
        .findFirst()
        .orElse(null);
  }
}
