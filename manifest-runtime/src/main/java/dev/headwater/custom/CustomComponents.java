package dev.headwater.custom;

import dev.headwater.config.ConfigTransformation;
import dev.headwater.config.ValidationStrategy;
import dev.headwater.decoding.Decoder;
import dev.headwater.paging.PaginationStrategy;
import dev.headwater.records.Extractor;
import dev.headwater.records.Filter;
import dev.headwater.records.Normalization;
import dev.headwater.records.Transformation;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.HttpRequester;
import dev.headwater.retry.BackoffStrategy;
import dev.headwater.retry.ErrorHandler;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.state.StateMigration;
import dev.headwater.streams.Retriever;
import dev.headwater.streams.SchemaLoader;
import java.util.Map;

/** The custom component that may stand in each place of a manifest. */
public final class CustomComponents {
  public static final Map<Class<?>, Class<?>> BY_ROLE =
      Map.ofEntries(
          Map.entry(Authenticator.class, CustomRequestHandlers.CustomAuthenticator.class),
          Map.entry(HttpRequester.class, CustomRequestHandlers.CustomRequester.class),
          Map.entry(ErrorHandler.class, CustomRequestHandlers.CustomErrorHandler.class),
          Map.entry(BackoffStrategy.class, CustomRequestHandlers.CustomBackoffStrategy.class),
          Map.entry(Decoder.class, CustomResponseReaders.CustomDecoder.class),
          Map.entry(Extractor.class, CustomResponseReaders.CustomRecordExtractor.class),
          Map.entry(PaginationStrategy.class, CustomResponseReaders.CustomPaginationStrategy.class),
          Map.entry(Filter.class, CustomTransformations.CustomRecordFilter.class),
          Map.entry(ValidationStrategy.class, CustomTransformations.CustomValidationStrategy.class),
          Map.entry(Transformation.class, CustomTransformations.CustomTransformation.class),
          Map.entry(Normalization.class, CustomTransformations.CustomSchemaNormalization.class),
          Map.entry(
              ConfigTransformation.class, CustomTransformations.CustomConfigTransformation.class),
          Map.entry(StateMigration.class, CustomTransformations.CustomStateMigration.class),
          Map.entry(Retriever.class, CustomFetchers.CustomRetriever.class),
          Map.entry(PartitionRouter.class, CustomFetchers.CustomPartitionRouter.class),
          Map.entry(SchemaLoader.class, CustomFetchers.CustomSchemaLoader.class));

  private CustomComponents() {}
}
