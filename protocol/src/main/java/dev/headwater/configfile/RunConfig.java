package dev.headwater.configfile;

import dev.headwater.document.Node;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A connector's config during one run, wherever the connector's changes to it are kept. */
public interface RunConfig {
  /** The whole config. The spec's schema gives the variables' values their types. */
  Node.Mapping resolve(Map<String, @Nullable Object> schema);

  /** The config as the next run will find it. */
  Map<String, @Nullable Object> current();

  /** The file in which the user gave it, if any. */
  @Nullable Path file();

  /** That file, or null unless it holds the whole config and nothing else. */
  @Nullable Path wholeFile();

  /** Refuses to spend the token at this place if the next run would not get its successor. */
  void requireSavable(List<String> token);

  /** Keeps a whole config that the connector has changed. */
  void save(Map<String, @Nullable Object> changed);

  /** Puts a token in the place of the spent one, and returns whether that could be done. */
  boolean replaceToken(String spent, String successor);

  /** Each run can repeat a migration, so it is saved only where that is safe and possible. */
  void saveMigrated(Map<String, @Nullable Object> migrated);
}
