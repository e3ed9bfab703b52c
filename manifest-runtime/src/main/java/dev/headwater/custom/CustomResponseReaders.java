package dev.headwater.custom;

import static dev.headwater.custom.PluginCalls.CLASS_NAME;
import static java.util.Objects.requireNonNull;

import dev.headwater.decoding.DecodedResponse;
import dev.headwater.decoding.Decoder;
import dev.headwater.decoding.HeaderView;
import dev.headwater.failure.Location;
import dev.headwater.http.Body;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.manifest.PluginInstance;
import dev.headwater.paging.Page;
import dev.headwater.paging.PageResult;
import dev.headwater.paging.PaginationStrategy;
import dev.headwater.records.Extractor;
import dev.headwater.template.Scope;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The custom components that read a page. */
final class CustomResponseReaders {
  private CustomResponseReaders() {}

  @Component("Has custom code read the body.")
  record CustomDecoder(
      @Field(CLASS_NAME) PluginInstance<dev.headwater.spi.Component.Decoder> className)
      implements Decoder {
    @Override
    public void documents(Body body, Consumer<@Nullable Object> sink) {
      if (body.bytes().size() > 0) {
        PluginCalls.stream(
            className,
            (decoder, documents) -> decoder.decode(body.bytes().open(), documents),
            sink);
      }
    }
  }

  @Component("Has custom code find the records in each decoded document.")
  record CustomRecordExtractor(
      @Override Location location,
      @Field(CLASS_NAME) PluginInstance<dev.headwater.spi.Component.Extractor> className)
      implements Extractor {
    @Override
    public void extract(DecodedResponse source, Consumer<@Nullable Object> sink)
        throws IOException {
      source.documents(
          document ->
              PluginCalls.stream(
                  className,
                  (extractor, records) ->
                      extractor.extract(
                          document, PluginCalls.context(className, source.scope()), records),
                  sink));
    }
  }

  @Component("Has custom code find the next page's token.")
  record CustomPaginationStrategy(
      @Field(CLASS_NAME) PluginInstance<dev.headwater.spi.Component.PaginationStrategy> className,
      @Override @Field("The page size to ask for.") @Nullable NumberTemplate pageSize)
      implements PaginationStrategy {
    @Override
    public PageResult next(Page page, @Nullable Object token, Scope scope) {
      Scope seen =
          scope
              .with("response", page.view().get())
              .with("headers", HeaderView.withLinks(page.response()))
              .with("last_record", page.lastRecord())
              .with("last_page_size", page.size());
      Object next =
          className.call(
              strategy ->
                  strategy.nextToken(Values.copy(token), PluginCalls.context(className, seen)));
      return next == null
          ? new PageResult.LastPage(className.className() + " gave no token")
          : new PageResult.NextPage(requireNonNull(PluginCalls.value(className, next)));
    }
  }
}
