package dev.headwater.server.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.headwater.tools.curl.Placeholder;
import dev.headwater.tools.draft.Login;
import dev.headwater.tools.draft.ProposedConnector;
import dev.headwater.tools.draft.openapi.OpenApiDraft;
import dev.headwater.tools.draft.openapi.OpenApiImport;
import dev.headwater.tools.registry.License;
import dev.headwater.tools.registry.ListedConnector;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Discriminator;
import org.eclipse.microprofile.openapi.models.media.MediaType;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.jspecify.annotations.Nullable;

/**
 * Adds to the OpenAPI document what its generator cannot see: nullness, event tags and refusals.
 */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public final class OpenApiAdditions implements OASFilter {
  private static final String SCHEMAS = "#/components/schemas/";

  public static boolean isRequired(RecordComponent field) {
    return !field.getAnnotatedType().isAnnotationPresent(Nullable.class);
  }

  @Override
  public Operation filterOperation(Operation operation) {
    MediaType error =
        OASFactory.createMediaType().schema(OASFactory.createSchema().ref(SCHEMAS + "ApiError"));
    APIResponse refusal =
        OASFactory.createAPIResponse()
            .description("A refusal.")
            .content(OASFactory.createContent().addMediaType("application/json", error));
    operation.setTags(null);
    operation.getResponses().removeAPIResponse("400");
    operation.getResponses().addAPIResponse("default", refusal);
    return operation;
  }

  @Override
  public void filterOpenAPI(OpenAPI api) {
    Map<String, Schema> schemas = api.getComponents().getSchemas();
    List<Class<?>> types =
        new ArrayList<>(
            List.of(
                ApiError.class,
                Position.class,
                License.class,
                ListedConnector.class,
                Login.class,
                Placeholder.class,
                OpenApiDraft.class,
                OpenApiImport.Endpoint.class));
    for (Class<?> group :
        List.of(
            WorkspaceApi.class,
            EditingApi.class,
            PythonApi.class,
            SchemaApi.class,
            RunApi.class,
            DraftApi.class,
            DraftEvent.class,
            ProposedConnector.class,
            ImportApi.class,
            GalleryApi.class,
            OpenApiDraft.class,
            SyncApi.class,
            ConnectionApi.class,
            PublishApi.class,
            TestingApi.class,
            RunEvent.class)) {
      types.addAll(List.of(group.getDeclaredClasses()));
    }
    for (Class<?> type : types) {
      if (type.isRecord() && Modifier.isPublic(type.getModifiers())) {
        Schema schema = schemaOf(type, schemas);
        Arrays.stream(type.getRecordComponents())
            .filter(OpenApiAdditions::isRequired)
            .forEach(field -> schema.addRequired(field.getName()));
      }
    }
    addTags(RunEvent.class, schemas);
    addTags(DraftEvent.class, schemas);
  }

  private static void addTags(Class<?> events, Map<String, Schema> schemas) {
    Discriminator discriminator = OASFactory.createDiscriminator().propertyName("type");
    for (Class<?> event : events.getPermittedSubclasses()) {
      String tag = event.getAnnotation(JsonTypeName.class).value();
      schemaOf(event, schemas)
          .addRequired("type")
          .addProperty(
              "type",
              OASFactory.createSchema().addType(Schema.SchemaType.STRING).addEnumeration(tag));
      discriminator.addMapping(tag, SCHEMAS + event.getSimpleName());
    }
    schemaOf(events, schemas).discriminator(discriminator).setType(null);
  }

  private static Schema schemaOf(Class<?> type, Map<String, Schema> schemas) {
    return requireNonNull(schemas.get(type.getSimpleName()), () -> "no route uses " + type);
  }
}
