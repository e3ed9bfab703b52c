package dev.headwater.run;

import dev.headwater.value.Values;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The connector's config, which a rotated token can change while templates read it. */
public final class Config extends AbstractMap<String, @Nullable Object> {
  private volatile Map<String, @Nullable Object> current;
  private final AtomicLong version = new AtomicLong();

  Config(Map<String, @Nullable Object> initial) {
    this.current = initial;
  }

  /** Applies a change to a copy, so that readers see all of it or none. */
  public synchronized Map<String, @Nullable Object> change(
      Consumer<Map<String, @Nullable Object>> change) {
    Map<String, @Nullable Object> changed = Values.copyObject(current);
    change.accept(changed);
    current = changed;
    version.incrementAndGet();
    return changed;
  }

  /** A number that grows with each change. */
  public long version() {
    return version.get();
  }

  public Map<String, @Nullable Object> snapshot() {
    return current;
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    return current.get(key);
  }

  @Override
  public Set<Entry<String, @Nullable Object>> entrySet() {
    return Collections.unmodifiableMap(current).entrySet();
  }
}
