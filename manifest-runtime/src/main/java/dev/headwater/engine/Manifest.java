package dev.headwater.engine;

import dev.headwater.auth.Authenticators;
import dev.headwater.budget.ApiBudget;
import dev.headwater.config.ConfigNormalizationRules;
import dev.headwater.custom.CustomComponents;
import dev.headwater.custom.python.PythonClasses;
import dev.headwater.decoding.Decoder;
import dev.headwater.document.Node;
import dev.headwater.dynamic.DynamicDeclarativeStream;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.jobs.AsyncRetriever;
import dev.headwater.manifest.Binder;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Deferred;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.manifest.References;
import dev.headwater.manifest.Registry;
import dev.headwater.paging.Paginator;
import dev.headwater.protocol.Message.Level;
import dev.headwater.python.Program;
import dev.headwater.records.RecordSelector;
import dev.headwater.requests.HttpRequester;
import dev.headwater.retry.ErrorHandler;
import dev.headwater.run.Context;
import dev.headwater.run.Throttle;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.state.IncrementalSync;
import dev.headwater.streams.StreamEntry;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A loaded manifest. Its streams are bound only when a command needs them. */
@Component(name = "DeclarativeSource", value = "A source connector.")
public record Manifest(
    Location location,
    Node.Mapping written,
    @Field(
            value = "The version of the format that this was written for, from 0.x to 7.x.",
            orElse = "")
        String version,
    @Field(value = "What the connector is for.", orElse = "") String description,
    @Field(value = "The streams.", orElse = "[]", impliedType = "DeclarativeStream")
        List<Deferred<StreamEntry>> streams,
    @Field(value = "Streams that are generated from the config or from the API.", orElse = "[]")
        List<Deferred<DynamicDeclarativeStream>> dynamicStreams,
    @Field(
            value = "The inputs that a user gives the connector.",
            orElse = "{\"connection_specification\": {\"type\": \"object\"}}")
        Spec spec,
    @Field(
            value = "How to test a config. By default, by reading the first stream.",
            orElse = "{}",
            impliedType = "CheckStream")
        Check check,
    @Field(value = "How many requests may run at once.", orElse = "{\"default_concurrency\": 2}")
        ConcurrencyLevel concurrencyLevel,
    @Field(value = "How many jobs all AsyncRetrievers together may have under way.", orElse = "1")
        NumberTemplate maxConcurrentAsyncJobCount,
    @Field("The API's rate limits.") @Nullable ApiBudget apiBudget,
    @Field(
            value = "Streams that must not be read at the same time, by the group's name.",
            orElse = "{}")
        Map<String, StreamGroup> streamGroups,
    @Field(value = "Parts to reuse through $ref.", schema = Manifest.OBJECT)
        @Nullable Node definitions,
    @Field(value = "Schemas to reuse through $ref.", schema = Manifest.OBJECT)
        @Nullable Node schemas,
    @Field(value = "Notes for tools. The runtime ignores them.", schema = Manifest.OBJECT)
        @Nullable Node metadata) {
  static final String OBJECT = "{\"type\": \"object\"}";

  /** The built-in components. */
  public static final Registry REGISTRY =
      new Registry(
          List.of(
                  StreamEntry.COMPONENTS,
                  AsyncRetriever.COMPONENTS,
                  DynamicDeclarativeStream.COMPONENTS,
                  ConfigNormalizationRules.COMPONENTS,
                  HttpRequester.COMPONENTS,
                  Authenticators.COMPONENTS,
                  ErrorHandler.COMPONENTS,
                  ApiBudget.COMPONENTS,
                  Decoder.COMPONENTS,
                  RecordSelector.COMPONENTS,
                  Paginator.COMPONENTS,
                  PartitionRouter.COMPONENTS,
                  IncrementalSync.COMPONENTS,
                  Check.COMPONENTS)
              .stream()
              .flatMap(List::stream)
              .toList(),
          CustomComponents.BY_ROLE);

  public Manifest {
    if (streams.isEmpty() && dynamicStreams.isEmpty()) {
      throw Failure.config(location, "a manifest needs \"streams\", a list of at least one");
    }
  }

  public static Manifest load(Node document) {
    return load(document, PluginSet.NONE);
  }

  /** Loads a manifest whose custom components come from these plug-ins. */
  public static Manifest load(Node document, PluginSet plugins) {
    requireObject(document);
    return Binder.bind(registry(plugins), References.resolve(document), Manifest.class, "manifest");
  }

  /** The built-in components, and the custom ones that these plug-ins supply. */
  public static Registry registry(PluginSet plugins) {
    return REGISTRY.with(plugins.factories(), plugins.term()).with(pythonClasses(plugins));
  }

  static PythonClasses pythonClasses(PluginSet plugins) {
    PythonCode code = plugins.python();
    Program program =
        code == null
            ? null
            : new Program(
                code.file(),
                code.source(),
                run -> code.interpreter(step -> run.log(Level.INFO, step)));
    return new PythonClasses(program, plugins.whyNoPython());
  }

  /** What is written for each stream and dynamic stream, with its references resolved. */
  public List<Node> streamDefinitions() {
    return Stream.concat(streams.stream(), dynamicStreams.stream()).map(Deferred::node).toList();
  }

  /** The limits that all streams share, under the context's config. */
  Throttle throttle(Context context) {
    // One job at a time, if the template gives less or nothing.
    BigDecimal jobs =
        Values.exactNumber(maxConcurrentAsyncJobCount.template().textOrEmpty(context.scope()));
    return new Throttle(
        concurrencyLevel.resolve(context.scope()),
        jobs == null ? 1 : Math.max(1, (int) jobs.doubleValue()),
        apiBudget == null ? UnaryOperator.identity() : apiBudget.open(context));
  }

  /** Fails unless the document is an object, as a manifest must be. */
  public static void requireObject(Node document) {
    document.requireMapping("a manifest must be an object with \"streams\"");
  }
}
