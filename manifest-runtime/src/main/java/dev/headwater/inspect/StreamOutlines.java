package dev.headwater.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.dynamic.DynamicDeclarativeStream;
import dev.headwater.engine.Manifest;
import dev.headwater.failure.Failure;
import dev.headwater.manifest.Deferred;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import dev.headwater.streams.SchemaLoader;
import dev.headwater.streams.StreamEntry;
import dev.headwater.template.Template;
import dev.headwater.time.DatetimeFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a manifest's streams under any config, and outlines each. */
final class StreamOutlines {
  /**
   * The fields that users depend on, of any item of {@code streams}. Binding no others lets a
   * stream be compared even if it needs a plug-in, which an earlier version's may not be at hand
   * for.
   */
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
      @Field(value = "", orElse = "", takesParameter = false) String timezone,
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

  private final Map<String, StreamOutline> streams = new LinkedHashMap<>();
  private final Map<String, Deferred<?>> definitions = new LinkedHashMap<>();
  private final Context context;

  StreamOutlines(Manifest manifest, Context context) {
    this.context = context;
    manifest.streams().forEach(entry -> add(entry, ""));
    for (int i = 0; i < manifest.dynamicStreams().size(); i++) {
      addGenerated(manifest.dynamicStreams().get(i), "dynamic_stream_" + i);
    }
  }

  Map<String, StreamOutline> byName() {
    return Collections.unmodifiableMap(streams);
  }

  /** Fails as a read would, if any stream does not bind. */
  void bindAll() {
    definitions.values().forEach(Deferred::bind);
  }

  private void add(Deferred<?> definition, String condition) {
    StreamFields entry = definition.bindPart(StreamFields.class);
    if (entry.type().equals("ConditionalStreams")) {
      String both = (condition.isEmpty() ? "" : condition + " and ") + entry.condition().strip();
      entry.streams().forEach(inner -> add(inner, both));
    } else if (entry.name().isEmpty()) {
      throw Failure.config(definition.location(), "a stream needs a \"name\"");
    } else {
      // Conditions may choose between streams of one name, and each has its users.
      String key = entry.name();
      for (int number = 2; !condition.isEmpty() && streams.containsKey(key); number++) {
        key = entry.name() + " (" + number + ")";
      }
      definitions.put(key, definition);
      streams.put(key, outline(entry.name(), definition, entry, false, condition));
    }
  }

  private void addGenerated(Deferred<DynamicDeclarativeStream> definition, String defaultName) {
    Generator generator = definition.bindPart(Generator.class);
    if (generator.componentsResolver().type().equals("ParametrizedComponentsResolver")) {
      definition.bind().generate(context, new HashSet<>()).forEach(stream -> add(stream, ""));
    } else {
      String name = generator.name().isEmpty() ? defaultName : generator.name();
      StreamFields template = generator.streamTemplate().bindPart(StreamFields.class);
      definitions.put(name + " (dynamic)", definition);
      streams.put(name + " (dynamic)", outline(name, definition, template, true, ""));
    }
  }

  private StreamOutline outline(
      String name, Deferred<?> definition, StreamFields entry, boolean template, String condition) {
    StreamFields described = requireNonNullElse(entry.fullRefreshStream(), entry);
    return new StreamOutline(
        name,
        definition.node(),
        template,
        condition,
        schema(described.schemaLoader(), definition, context.forStream(name), template),
        primaryKey(described.primaryKey()),
        state(requireNonNullElse(entry.incrementalStream(), entry)));
  }

  private static @Nullable Map<String, @Nullable Object> schema(
      @Nullable Deferred<SchemaLoader> written,
      Deferred<?> stream,
      Context context,
      boolean template) {
    if (written == null) {
      return template
          ? null
          : context.run().schemaFiles().loadDefault(context.origin().reading(), stream.location());
    }
    if (needsPlugin(written.node())) {
      return null;
    }
    SchemaLoader loader = written.bind();
    boolean configured =
        Nodes.textOf(written.node().get("file_path")).matches("(?s).*\\{.*config.*");
    // A template's file is named after each stream that it makes.
    boolean perStream = template && written.node().get("schema") == null;
    return loader.asksTheApi() || configured || perStream ? null : loader.load(context);
  }

  private static boolean needsPlugin(Node node) {
    return node.get("class_name") instanceof Node.Scalar
        || node.children().stream().anyMatch(StreamOutlines::needsPlugin);
  }

  private static List<String> primaryKey(@Nullable Node key) {
    return Nodes.itemsOf(key).stream().map(path -> String.join(".", Nodes.textsOf(path))).toList();
  }

  private StreamOutline.@Nullable State state(StreamFields entry) {
    Cursor cursor = entry.incrementalSync();
    if (cursor == null) {
      return null;
    }
    boolean counts = cursor.type().equals("IncrementingCountCursor");
    List<String> keys = partitionKeys(entry);
    return new StreamOutline.State(
        cursor.type().equals("TokenCursor")
            ? StreamOutline.State.TOKEN
            : text(cursor.cursorField()),
        counts ? "" : cursor.datetimeFormat(),
        counts ? List.of() : cursor.cursorDatetimeFormats(),
        cursor.timezone().isEmpty() || DatetimeFormat.of(cursor.datetimeFormat()).hasZone()
            ? "UTC"
            : cursor.timezone(),
        keys.stream().distinct().sorted().toList(),
        cursor.globalSubstreamCursor() && !keys.isEmpty());
  }

  private List<String> partitionKeys(StreamFields stream) {
    Retriever retriever = requireNonNullElse(stream.incrementalStream(), stream).retriever();
    return partitionKeys(retriever == null ? null : retriever.partitionRouter());
  }

  private List<String> partitionKeys(@Nullable Deferred<Router> written) {
    if (written == null) {
      return List.of();
    }
    List<String> keys = new ArrayList<>();
    if (written.node() instanceof Node.Sequence routers) {
      routers.items().forEach(item -> keys.addAll(partitionKeys(written.rewritten(item, false))));
      return keys;
    }
    Router router = written.bind();
    if (!router.className().isEmpty()) {
      keys.add(router.className());
    } else if (router.underlyingPartitionRouter() != null) {
      keys.addAll(partitionKeys(router.underlyingPartitionRouter()));
    } else if (router.type().equals("UnionPartitionRouter")) {
      keys.add(text(router.partitionField()));
    } else if (router.type().equals("ListPartitionRouter")) {
      keys.add(text(router.cursorField()));
    } else {
      for (Parent parent : router.parentStreamConfigs()) {
        keys.add(text(parent.partitionField()));
        if (parent.stream() != null) {
          partitionKeys(parent.stream()).forEach(key -> keys.add("parent_slice." + key));
        }
      }
    }
    return keys;
  }

  private String text(Template template) {
    return template.mentions("config") ? template.source() : template.text(context.scope());
  }
}
