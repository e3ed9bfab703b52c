package dev.headwater.slicing;

import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.template.Scope;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Splits a stream into partitions. */
public interface PartitionRouter {
  List<Class<?>> COMPONENTS =
      List.of(
          SubstreamPartitionRouter.class,
          ListPartitionRouter.class,
          GroupingPartitionRouter.class,
          UnionPartitionRouter.class,
          RouterProduct.class);

  /**
   * Sends no request yet.
   *
   * @param state the saved state of the stream being split, which holds its parents' too
   */
  Partitions open(Context context, Map<String, @Nullable Object> state);

  /** Puts a partition's values into a request. */
  default void addTo(RequestParts parts, Slice slice, Scope scope) {}

  /** The routers whose partitions this one builds on. */
  default List<PartitionRouter> routers() {
    return List.of();
  }

  default boolean hasRequestOptions() {
    return routers().stream().anyMatch(PartitionRouter::hasRequestOptions);
  }

  /** The streams that this reads directly. */
  default List<ParentStream> parents() {
    return routers().stream().flatMap(router -> router.parents().stream()).toList();
  }

  /** The keys that partitions have their values under, as far as the manifest says. */
  default List<String> fields(Scope scope) {
    return routers().stream().flatMap(router -> router.fields(scope).stream()).toList();
  }

  /** Whether partitions differ from read to read, so that they cannot each keep a cursor. */
  default boolean needsGlobalCursor() {
    return false;
  }

  /** Whether partitions carry their first page, taken from the parent's record. */
  default boolean embedsFirstPage() {
    return false;
  }
}
