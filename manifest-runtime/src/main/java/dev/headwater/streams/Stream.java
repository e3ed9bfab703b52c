package dev.headwater.streams;

import dev.headwater.run.Context;
import dev.headwater.slicing.ParentStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A named series of records. */
public interface Stream extends StreamEntry, ParentStream {
  Description describe(Context context);

  /** The paths of the primary key's fields. Unlike a description, they need no request. */
  List<List<String>> keyPaths();

  @Override
  OpenStream open(Context context, Map<String, @Nullable Object> state);

  /**
   * What a catalog says of a stream.
   *
   * @param cursorField empty if there is none
   * @param cursorFormats the datetime formats of records' cursors, in the order they are tried
   * @param cursorIsFixed whether a catalog may not name another
   * @param resumable whether an interrupted read can go on from its state
   */
  record Description(
      String name,
      Map<String, @Nullable Object> schema,
      List<List<String>> primaryKey,
      String cursorField,
      List<String> cursorFormats,
      boolean cursorIsFixed,
      boolean resumable,
      boolean hasFiles) {}
}
