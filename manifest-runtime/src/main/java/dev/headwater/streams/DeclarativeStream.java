package dev.headwater.streams;

import static dev.headwater.template.Variable.NEXT_PAGE_TOKEN;
import static dev.headwater.template.Variable.RECORD;
import static dev.headwater.template.Variable.STREAM_SLICE;
import static java.util.Objects.requireNonNull;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.files.FileUploader;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.protocol.StreamDescription;
import dev.headwater.records.MarkDeleted;
import dev.headwater.records.Transformation;
import dev.headwater.requests.RequestSender;
import dev.headwater.run.Context;
import dev.headwater.run.Doubt;
import dev.headwater.slicing.ParentStream;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.slicing.Partitions;
import dev.headwater.state.Cursor;
import dev.headwater.state.IncrementalSync;
import dev.headwater.state.StateMigration;
import dev.headwater.value.Lazy;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("A stream of records: where they come from, how they are shaped and how a read resumes.")
record DeclarativeStream(
    Location location,
    Node.Mapping written,
    @Override @Field(value = "The stream's name, which becomes its table's.", orElse = "")
        String name,
    @Field(value = "How records are fetched.", impliedType = "SimpleRetriever") Retriever retriever,
    @Field(
            value =
                "The field that identifies a record; a list for several, or a list of paths for nested ones.",
            schema =
                "{\"type\": [\"string\", \"array\"], \"items\": {\"type\": [\"string\", \"array\"], \"items\": {\"type\": \"string\"}}}")
        @Nullable Node primaryKey,
    @Field("How to read only what is new.") @Nullable IncrementalSync incrementalSync,
    @Field(
            value = "Changes to each record, in order.",
            orElse = "[]",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN, RECORD})
        List<Transformation> transformations,
    @Field(
            value = "The records' JSON Schema. By default schemas/NAME.json, if that exists.",
            impliedType = "JsonFileSchemaLoader")
        @Nullable SchemaLoader schemaLoader,
    @Field(value = "Conversions of state that older versions saved.", orElse = "[]")
        List<StateMigration> stateMigrations,
    @Field(value = "Fetches a file for each record.", sees = STREAM_SLICE)
        @Nullable FileUploader fileUploader,
    @Field(
            value = "The doubts that are known to be false alarms for this stream.",
            orElse = "[]",
            extension = true)
        List<Doubt.Code> dismissDoubts)
    implements Stream {
  DeclarativeStream {
    keyPaths(primaryKey);
    if (incrementalSync != null
        && incrementalSync.followsPages()
        && !(retriever instanceof SimpleRetriever)) {
      throw Failure.config(
          location, "a TokenCursor reads the responses of a SimpleRetriever, so it needs one");
    }
  }

  @Override
  public List<ParentStream> parents() {
    PartitionRouter router = retriever.partitionRouter();
    return router == null ? List.of() : router.parents();
  }

  @Override
  public String cursorField(Context context) {
    return incrementalSync == null ? "" : incrementalSync.fieldName(context);
  }

  @Override
  public boolean isIncremental() {
    return incrementalSync != null;
  }

  @Override
  public boolean marksDeletions() {
    return transformations.stream().anyMatch(MarkDeleted.class::isInstance);
  }

  @Override
  public StreamDescription describe(Context context) {
    boolean fixed = incrementalSync != null && !incrementalSync.allowCatalogDefinedCursorField();
    return new StreamDescription(
        name,
        schema(context),
        keyPaths(primaryKey),
        isIncremental(),
        cursorField(context),
        incrementalSync == null ? List.of() : incrementalSync.cursorFormats(context.scope()),
        fixed,
        incrementalSync != null || retriever.resumesBetweenPages(),
        fileUploader != null);
  }

  @Override
  public OpenStream open(Context context, Map<String, @Nullable Object> saved) {
    context.run().doubts().dismiss(context.origin(), dismissDoubts);
    PartitionRouter router = retriever.partitionRouter();
    Map<String, @Nullable Object> state = saved;
    for (StateMigration migration : stateMigrations) {
      state =
          migration
              .within(written)
              .migrate(
                  state,
                  cursorField(context),
                  router == null ? List.of() : router.fields(context.scope()),
                  context.scope());
    }
    Cursor cursor =
        incrementalSync != null
            ? incrementalSync.open(context, state, router)
            : Cursor.none(
                router == null ? Partitions.WHOLE_STREAM : router.open(context, state), state);
    StreamSettings settings =
        new StreamSettings(
            incrementalSync,
            transformations,
            keyPaths(),
            new Lazy<>(() -> schema(context)),
            state.isEmpty(),
            fileUploader == null);
    SliceReader reader = retriever.open(context, settings);
    if (fileUploader != null) {
      reader = withFiles(reader, fileUploader, context);
    }
    if (schemaLoader != null && schemaLoader.asksTheApi()) {
      reader = afterSchema(reader, settings);
    }
    return new OpenStream(context, cursor, reader);
  }

  // Airbyte's runtime asks for the schema in every read, so a check also proves access to it.
  private static SliceReader afterSchema(SliceReader reader, StreamSettings settings) {
    return (context, progress, sink) -> {
      requireNonNull(settings.schema().get());
      reader.read(context, progress, sink);
    };
  }

  private static SliceReader withFiles(SliceReader reader, FileUploader files, Context opened) {
    RequestSender sender = files.requester().open(opened);
    return (context, progress, sink) ->
        reader.read(
            context,
            progress,
            sink.through(record -> sink.accept(files.fetch(sender, context, record))));
  }

  private Map<String, @Nullable Object> schema(Context context) {
    Map<String, @Nullable Object> schema =
        schemaLoader == null
            ? context.run().schemaFiles().loadDefault(context.origin().reading(), location)
            : schemaLoader.load(context);
    return marksDeletions() ? MarkDeleted.declaredIn(schema) : schema;
  }

  @Override
  public List<List<String>> keyPaths() {
    return keyPaths(primaryKey);
  }

  private static List<List<String>> keyPaths(@Nullable Node key) {
    if (key == null || "".equals(key.value())) {
      return List.of();
    }
    return partsOf(key).stream()
        .map(path -> partsOf(path).stream().map(DeclarativeStream::keyName).toList())
        .toList();
  }

  private static List<Node> partsOf(Node node) {
    return node instanceof Node.Sequence list ? list.items() : List.of(node);
  }

  private static String keyName(Node node) {
    if (!(node instanceof Node.Scalar) || node.value() == null) {
      throw Failure.config(
          node.location(), "\"primary_key\" holds names of fields, not " + node.kind());
    }
    return String.valueOf(node.value());
  }
}
