package dev.headwater.inspect;

import dev.headwater.document.Node;
import dev.headwater.manifest.Deferred;
import dev.headwater.manifest.Field;
import dev.headwater.streams.SchemaLoader;
import dev.headwater.streams.StreamEntry;
import dev.headwater.template.Template;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a stream that its users depend on. Binding no others lets a stream be compared even
 * if it needs a plug-in, which an earlier version's may not be at hand for.
 */
final class OutlinedFields {
  private OutlinedFields() {}

  /** Any item of {@code streams}. */
  record StreamFields(
      @Field(value = "", orElse = "") String type,
      @Field(value = "", orElse = "") String name,
      @Field(value = "", orElse = "") String condition,
      @Field(value = "", orElse = "[]", impliedType = "DeclarativeStream")
          List<Deferred<StreamEntry>> streams,
      @Field("") @Nullable StreamFields fullRefreshStream,
      @Field("") @Nullable StreamFields incrementalStream,
      @Field("") @Nullable Node primaryKey,
      @Field("") @Nullable Cursor incrementalSync,
      @Field("") @Nullable Retriever retriever,
      @Field(value = "", impliedType = "JsonFileSchemaLoader")
          @Nullable Deferred<SchemaLoader> schemaLoader) {}

  record Cursor(
      @Field(value = "", orElse = "") Template cursorField,
      @Field(value = "", orElse = "") String type,
      @Field(value = "", orElse = "") String datetimeFormat,
      @Field(value = "", orElse = "[]") List<String> cursorDatetimeFormats,
      @Field("") boolean globalSubstreamCursor) {}

  record Retriever(@Field("") @Nullable Deferred<Router> partitionRouter) {}

  record Router(
      @Field(value = "", orElse = "") String type,
      @Field(value = "", orElse = "") String className,
      @Field(value = "", orElse = "") Template cursorField,
      @Field(value = "", orElse = "") Template partitionField,
      @Field(value = "", orElse = "[]") List<Parent> parentStreamConfigs,
      @Field("") @Nullable Deferred<Router> underlyingPartitionRouter) {}

  record Parent(
      @Field(value = "", orElse = "") Template partitionField,
      @Field("") @Nullable StreamFields stream) {}

  record Generator(
      @Field(value = "", orElse = "") String name,
      @Field(value = "", impliedType = "DeclarativeStream") Deferred<StreamEntry> streamTemplate,
      @Field("") Resolver componentsResolver) {}

  record Resolver(@Field(value = "", orElse = "") String type) {}
}
