package dev.headwater.records;

import dev.headwater.manifest.Field;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

record SchemaNormalization(
    @Field(value = "Whether to cast values to the schema's types.", shorthand = true) Mode mode)
    implements Normalization {
  enum Mode {
    DEFAULT,
    NONE;

    @Override
    public String toString() {
      return this == DEFAULT ? "Default" : "None";
    }
  }

  @Override
  public Transformation open(Supplier<Map<String, @Nullable Object>> schema) {
    return mode == Mode.NONE ? Transformation.NONE : new Casts(schema);
  }
}
