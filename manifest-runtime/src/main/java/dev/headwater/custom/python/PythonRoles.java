package dev.headwater.custom.python;

import dev.headwater.config.ConfigTransformation;
import dev.headwater.config.ValidationStrategy;
import dev.headwater.decoding.Decoder;
import dev.headwater.paging.PaginationStrategy;
import dev.headwater.python.PythonObject;
import dev.headwater.records.Extractor;
import dev.headwater.records.Filter;
import dev.headwater.records.Normalization;
import dev.headwater.records.Transformation;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.HttpRequester;
import dev.headwater.retry.BackoffStrategy;
import dev.headwater.retry.ErrorHandler;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.state.IncrementalSync;
import dev.headwater.state.StateMigration;
import dev.headwater.streams.Retriever;
import dev.headwater.streams.SchemaLoader;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The adapter that fits a Python object to each place of a manifest. */
final class PythonRoles {
  private static final Map<Class<?>, Role> ROLES = new HashMap<>();

  static {
    // Records and pages.
    add(Transformation.class, "CustomTransformation", PythonSteps::transformation);
    add(Filter.class, "CustomRecordFilter", PythonSteps::filter);
    add(Normalization.class, "CustomSchemaNormalization", PythonSteps::normalization);
    add(Extractor.class, "CustomRecordExtractor", PythonExtractor::new);
    add(Decoder.class, "CustomDecoder", PythonDecoder::new);
    add(PaginationStrategy.class, "CustomPaginationStrategy", PythonPagination::new);

    // Requests.
    add(Authenticator.class, "CustomAuthenticator", PythonAuthenticator::new);
    add(HttpRequester.class, "CustomRequester", PythonRequester::bind);
    add(ErrorHandler.class, "CustomErrorHandler", PythonErrorHandler::new);
    add(BackoffStrategy.class, "CustomBackoffStrategy", PythonBackoff::new);

    // Slices, state, schemas and the config.
    add(PartitionRouter.class, "CustomPartitionRouter", PythonRouter::new);
    add(Retriever.class, "CustomRetriever", PythonRetriever::new);
    add(IncrementalSync.class, "CustomIncrementalSync", PythonCursor::new);
    add(StateMigration.class, "CustomStateMigration", PythonStateMigration::new);
    add(SchemaLoader.class, "CustomSchemaLoader", PythonSchemaLoader::new);
    add(ConfigTransformation.class, "CustomConfigTransformation", PythonConfigTransformation::new);
    add(ValidationStrategy.class, "CustomValidationStrategy", PythonValidation::new);
  }

  private PythonRoles() {}

  static @Nullable Role of(Class<?> role) {
    return ROLES.get(role);
  }

  static <T> void add(Class<T> role, String type, Function<PythonObject, T> adapt) {
    ROLES.put(role, new Role(type, adapt));
  }

  /**
   * One place of a manifest.
   *
   * @param type what a manifest calls a custom component there
   */
  record Role(String type, Function<PythonObject, ?> adapt) {}
}
