package dev.headwater.streams;

import dev.headwater.protocol.StreamDescription;
import dev.headwater.run.Context;
import dev.headwater.slicing.ParentStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A named series of records. */
public interface Stream extends StreamEntry, ParentStream {
  StreamDescription describe(Context context);

  /** The paths of the primary key's fields. Unlike a description, they need no request. */
  List<List<String>> keyPaths();

  @Override
  OpenStream open(Context context, Map<String, @Nullable Object> state);
}
