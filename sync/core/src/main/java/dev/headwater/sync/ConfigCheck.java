package dev.headwater.sync;

import dev.headwater.failure.Failure;
import dev.headwater.sync.catalog.Checkpoint;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.sync.store.Store;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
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
  private static final String OWN_CONNECTION = "give each config its own --name and --schema";

  private ConfigCheck() {}

  static void run(ConfigDigest now, Plan plan, Store store, Progress progress) {
    Map<StreamId, ConfigDigest> earlier = ConfigDigest.readAll(store);
    Checkpoint saved = plan.saved(plan.streams());
    Set<String> warnings = new TreeSet<>();
    for (ConfiguredStream stream : plan.streams()) {
      ConfigDigest before = earlier.get(stream.id());
      if (before == null || plan.refreshes(stream.id())) {
        continue;
      }
      boolean resumes =
          saved.streams().containsKey(stream.id())
              || (saved.shared() != null && stream.mode().isIncremental());
      Set<String> changed = changes(before, now);
      String names = String.join(", ", changed);
      Path rival =
          changed.stream().anyMatch(ConfigChecksums::namesPlace) ? rival(before, now) : null;
      if (rival != null && resumes) {
        throw Failure.config(
            null,
            "the saved state of %s comes from %s, and this config differs in %s, so it would skip rows; %s. If this one replaces the other, add --accept-config-change to go on from that state, or --refresh to start over"
                .formatted(store.connection(), rival, names, OWN_CONNECTION));
      } else if (rival != null) {
        warnings.add(
            "%s was last synced with %s, and this config differs in %s; to keep the two apart, %s"
                .formatted(store.connection(), rival, names, OWN_CONNECTION));
      } else if (resumes && !changed.isEmpty()) {
        warnings.add(
            "the config differs in %s from the one that saved the state, so older rows of any other data that it reads are skipped; fetch them with --refresh, or %s"
                .formatted(names, OWN_CONNECTION));
      }
    }
    warnings.forEach(progress::warn);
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
  private static @Nullable Path rival(ConfigDigest before, ConfigDigest now) {
    return before.files().stream()
        .filter(file -> !now.files().contains(file))
        .map(file -> Path.of(URI.create(file)))
        .filter(Files::isRegularFile)
        .findFirst()
        .orElse(null);
  }
}
