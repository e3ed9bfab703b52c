package dev.headwater.value;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is worked out on first use, by one thread. */
public final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> compute;
  private volatile @Nullable T value;

  public Lazy(Supplier<T> compute) {
    this.compute = compute;
  }

  @Override
  public T get() {
    T known = value;
    return known != null ? known : computeOnce();
  }

  private synchronized T computeOnce() {
    if (value == null) {
      value = compute.get();
    }
    return value;
  }
}
