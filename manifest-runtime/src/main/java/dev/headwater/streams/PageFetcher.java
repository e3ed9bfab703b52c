package dev.headwater.streams;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gets the pages of one slice, in order. */
interface PageFetcher {
  /** Gets a page, or one chunk of its properties. The receiver closes it. */
  FetchedPage fetch(@Nullable Object token, List<String> chunk);

  /** Comes when the slice has failed or was cancelled, so that no more pages will be asked for. */
  default void abandon(Throwable cause) {}
}
