package dev.headwater.run;

import dev.headwater.value.Values;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A record that stands for a file, which has been saved for the destination to pick up. */
public final class FileRecord extends AbstractMap<String, @Nullable Object> {
  private final Map<String, @Nullable Object> data;
  private final Map<String, @Nullable Object> reference;

  public FileRecord(
      Map<String, @Nullable Object> data, Path staged, String relativePath, long size) {
    this.data = data;
    reference = Values.objectOf("staging_file_url", staged.toString());
    reference.put("source_file_relative_path", relativePath);
    reference.put("file_size_bytes", size);
  }

  /** What any record adds to its message: the protocol's {@code file_reference}, or nothing. */
  public static Map<String, @Nullable Object> extrasOf(Map<String, @Nullable Object> record) {
    return record instanceof FileRecord file
        ? Values.objectOf("file_reference", file.reference)
        : Map.of();
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    return data.get(key);
  }

  @Override
  public Set<Entry<String, @Nullable Object>> entrySet() {
    return data.entrySet();
  }
}
