package dev.headwater.requests;

import dev.headwater.run.Context;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names the properties to ask an API for, where it returns only those that a request lists. */
public interface PropertySource {
  /** The properties in groups, each of which needs a request of its own for every page. */
  List<List<String>> chunks(Context context);

  /** What joins the parts of a record across chunks, or null if the record stands alone. */
  default @Nullable Object mergeKey(Map<String, @Nullable Object> record) {
    return null;
  }
}
