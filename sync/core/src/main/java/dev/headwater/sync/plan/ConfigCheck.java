package dev.headwater.sync.plan;

import dev.headwater.failure.Failure;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.store.ConfigChecksums;
import dev.headwater.sync.store.ConfigDigest;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notices a second config under one connection's name, which would take over the first one's state
 * and skip its own older rows. A config that was merely edited looks much the same, so only two
 * files that name different places are refused.
 *
 * @param before the config under which a stream was last synced
 */
record ConfigCheck(String connection, ConfigDigest before, ConfigDigest now) {
  /**
   * What the user should know of the difference.
   *
   * @param resumes whether the stream goes on from a saved state
   * @throws Failure if that state belongs to another config
   */
  Optional<RunMessage> warning(boolean resumes) {
    Set<String> changed = changes();
    String names = String.join(", ", changed);
    Path other = changed.stream().anyMatch(ConfigChecksums::namesPlace) ? otherFile() : null;
    if (other != null && resumes) {
      throw new Failure(
          SyncError.STATE_OF_OTHER_CONFIG,
          null,
          "the saved state of %s comes from %s, and this config differs in %s, so it would skip rows"
              .formatted(connection, other, names));
    } else if (other != null) {
      String text =
          "%s was last synced with %s, and this config differs in %s"
              .formatted(connection, other, names);
      return Optional.of(RunMessage.warning(SyncError.NAME_OF_OTHER_CONFIG, text));
    } else if (resumes && !changed.isEmpty()) {
      String text =
          "the config differs in %s from the one that saved the state, so older rows of any other data that it reads are skipped"
              .formatted(names);
      return Optional.of(RunMessage.warning(SyncError.CONFIG_CHANGED, text));
    }
    return Optional.empty();
  }

  /** A setting that only one of them has counts if it names a place. */
  private Set<String> changes() {
    Set<String> names = new TreeSet<>(before.checksums().keySet());
    names.retainAll(now.checksums().keySet());
    Stream.concat(before.checksums().keySet().stream(), now.checksums().keySet().stream())
        .filter(ConfigChecksums::namesPlace)
        .forEach(names::add);
    names.removeIf(name -> Objects.equals(before.checksums().get(name), now.checksums().get(name)));
    return names;
  }

  /** An earlier config file that is still there, and is not one of this run's. */
  private @Nullable Path otherFile() {
    return before.files().stream()
        .filter(file -> !now.files().contains(file))
        .map(file -> Path.of(URI.create(file)))
        .filter(Files::isRegularFile)
        .findFirst()
        .orElse(null);
  }
}
