package dev.headwater.inspect;

import dev.headwater.document.Node;
import dev.headwater.schema.JsonSchema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stream as its users see it.
 *
 * @param definition what is written, with its references resolved
 * @param template whether it stands for streams that the config or the API will name
 * @param condition empty if it exists under every config
 * @param schema null if only the API, the config or a plug-in can tell
 * @param primaryKey its fields, with dots in nested ones
 */
public record StreamOutline(
    String name,
    Node definition,
    boolean template,
    String condition,
    @Nullable Map<String, @Nullable Object> schema,
    List<String> primaryKey,
    @Nullable State state) {
  /**
   * Whether it is known to declare no field. A template may get its fields when it is filled in.
   */
  public boolean lacksSchema() {
    return schema != null && !template && JsonSchema.of(schema).namesAt(List.of()).isEmpty();
  }

  /**
   * What decides whether one version can resume from another's state.
   *
   * @param format how the cursor is written: a datetime format, or empty for a number
   * @param otherFormats what else it can be read from
   * @param zone the one that a saved time without a zone is read in
   */
  public record State(
      String cursorField,
      String format,
      List<String> otherFormats,
      String zone,
      List<String> partitionKeys,
      boolean shared) {
    /** Stands for the field of a cursor that saves a token. */
    public static final String TOKEN = "a token";

    public boolean isToken() {
      return cursorField.equals(TOKEN);
    }
  }
}
