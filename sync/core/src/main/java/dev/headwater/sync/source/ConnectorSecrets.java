package dev.headwater.sync.source;

import dev.headwater.engine.Spec;
import dev.headwater.run.SecretNames;
import dev.headwater.run.Secrets;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A command connector's secrets: what its spec marks, and what its config's keys call one. */
final class ConnectorSecrets {
  private static final int SHORTEST_SECRET_LINE = 8;
  // A config has no page tokens to tell apart, and its names run words together, as in dbpass.
  private static final Pattern SECRET_WORD = Pattern.compile("(?i)pass|secret|token|key$");

  private final Secrets secrets = new Secrets();
  private final List<Map<String, @Nullable Object>> configs = new ArrayList<>();
  private Map<String, @Nullable Object> schema = Map.of();

  /** Takes a config. The secrets of earlier ones stay hidden. */
  synchronized void findIn(Map<String, @Nullable Object> config) {
    configs.add(config);
    search(config);
  }

  /** Takes the spec's schema, which may come after the first configs. */
  synchronized void markBy(Map<String, @Nullable Object> specified) {
    schema = specified;
    configs.forEach(this::search);
  }

  String mask(String text) {
    return secrets.mask(text);
  }

  private void search(Map<String, @Nullable Object> config) {
    new Spec(schema, "", null, null).findSecrets(config, secrets);
    findNamed("", config);
    // Output is masked a line at a time, and a private key has many.
    secrets.values().stream()
        .flatMap(String::lines)
        .filter(line -> line.strip().length() >= SHORTEST_SECRET_LINE)
        .forEach(secrets::add);
  }

  private void findNamed(String key, @Nullable Object value) {
    if (value instanceof String && looksSecret(key)) {
      secrets.add(value);
    }
    Values.listOrEmpty(value).forEach(item -> findNamed(key, item));
    Values.objectOrEmpty(value).forEach(this::findNamed);
  }

  private static boolean looksSecret(String key) {
    return SecretNames.looksSecret(key) || SECRET_WORD.matcher(key).find();
  }
}
