package dev.headwater.dynamic;

import static dev.headwater.template.Variable.STREAM_TEMPLATE_CONFIG;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Deferred;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import dev.headwater.streams.Stream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A generator of streams. */
@Component("Makes a stream from a template for each item that a resolver finds.")
public record DynamicDeclarativeStream(
    Location location,
    @Field(value = "The name by which a check refers to these streams.", orElse = "") String name,
    @Field(value = "The stream to copy.", impliedType = "DeclarativeStream")
        Deferred<Stream> streamTemplate,
    @Field(
            value = "Finds the items, and says how each changes the copy.",
            impliedType = "ConfigComponentsResolver",
            sees = STREAM_TEMPLATE_CONFIG)
        ComponentsResolver componentsResolver,
    @Field(
            value = "Whether the template's outer $parameters win over those of its parts.",
            orElse = "true")
        boolean useParentParameters) {
  public static final List<Class<?>> COMPONENTS =
      List.of(
          HttpComponentsResolver.class,
          ConfigComponentsResolver.class,
          ParametrizedComponentsResolver.class,
          ConfigComponentsResolver.StreamConfig.class,
          ConfigComponentsResolver.StreamConfigs.class,
          DynamicSchemaLoader.class,
          TargetType.Named.class,
          TargetType.ComplexFieldType.class);

  /**
   * Makes the streams, which are not bound yet.
   *
   * @param taken the names generated so far, to which these are added
   */
  public List<Deferred<Stream>> generate(Context context, Set<String> taken) {
    List<Deferred<Stream>> streams = new ArrayList<>();
    Context templated = context.with("stream_template_config", streamTemplate.node().value());
    componentsResolver.forEachItem(
        templated,
        scope -> {
          Node definition = streamTemplate.node();
          for (ComponentMappingDefinition mapping : componentsResolver.componentsMapping()) {
            definition = mapping.applyTo(definition, scope, !componentsResolver.asksTheApi());
          }
          Deferred<Stream> stream = streamTemplate.rewritten(definition, useParentParameters);
          requireNewName(stream.peek("name"), taken);
          streams.add(stream);
        });
    return streams;
  }

  private void requireNewName(String generated, Set<String> taken) {
    Failure.Kind kind =
        componentsResolver instanceof ConfigComponentsResolver
            ? Failure.Kind.CONFIG_ERROR
            : Failure.Kind.SYSTEM_ERROR;
    if (generated.isEmpty()) {
      throw new Failure(
          kind,
          location,
          "a generated stream has no name; give the template a \"name\", and map a value to [name]");
    } else if (!taken.add(generated)) {
      throw new Failure(
          kind,
          location,
          "two generated streams are named \""
              + generated
              + "\"; each item must map to a name of its own");
    }
  }
}
