package dev.headwater.streams;

import dev.headwater.failure.Failure;
import dev.headwater.paging.Paginator;
import dev.headwater.requests.HttpRequester;
import dev.headwater.requests.InjectInto;
import dev.headwater.requests.JudgedResponse;
import dev.headwater.requests.PropertySource;
import dev.headwater.requests.RequestParts;
import dev.headwater.requests.RequestSender;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.state.IncrementalSync;
import dev.headwater.template.Scope;
import dev.headwater.value.Lazy;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the requests for a stream's pages, with all that its components add to them. */
final class PageRequests {
  private static final String PROPERTIES = "query_properties";

  private final SimpleRetriever retriever;
  private final StreamSettings settings;
  private final RequestSender sender;
  private final @Nullable PropertySource properties;
  private final @Nullable String propertiesParameter;
  private final Supplier<List<List<String>>> chunks;

  PageRequests(
      SimpleRetriever retriever, StreamSettings settings, RequestSender sender, Context context) {
    this.retriever = retriever;
    this.settings = settings;
    this.sender = sender;
    HttpRequester requester = retriever.requester();
    Map<String, PropertySource> embedded =
        requester.requestParameters().embedded(PropertySource.class);
    if (embedded.size() > 1) {
      throw Failure.config(
          requester.location(), "only one request parameter may be QueryProperties");
    }
    propertiesParameter = embedded.keySet().stream().findFirst().orElse(null);
    PropertySource source =
        requester.fetchPropertiesFromEndpoint() == null
            ? requester.queryProperties()
            : requester.fetchPropertiesFromEndpoint();
    properties = propertiesParameter == null ? source : embedded.get(propertiesParameter);
    chunks = new Lazy<>(() -> properties == null ? List.of(List.of()) : properties.chunks(context));
  }

  /** A page takes one request for each of these. */
  List<List<String>> chunks() {
    return chunks.get();
  }

  /** What joins the parts of a record across a page's requests, or null if it stands alone. */
  @Nullable Object mergeKey(Map<String, @Nullable Object> record) {
    return properties == null ? null : properties.mergeKey(record);
  }

  /**
   * Gets one page, or one chunk of it.
   *
   * @param ordinal counts the slice's requests
   */
  JudgedResponse send(
      Context sliced,
      Slice whole,
      Paginator paginator,
      @Nullable Object token,
      List<String> chunk,
      long ordinal) {
    Slice slice = properties == null ? whole : whole.withExtraField(PROPERTIES, chunk);
    Context context = RequestSender.contextFor(slice, Paginator.variable(token), sliced);
    RequestParts parts = new RequestParts();
    paginator.addTo(parts, token, sliced.scope());
    if (token == null || !retriever.ignoreStreamSlicerParametersOnPaginatedRequests()) {
      parts.addAll(optionsOf(slice, sliced.scope()), retriever.location());
      addSavedToken(parts, slice, sliced.scope());
    }
    if (propertiesParameter != null) {
      String names = String.join(",", chunk);
      parts.add(InjectInto.REQUEST_PARAMETER, propertiesParameter, names, retriever.location());
    }
    return sender.sendCached(context, parts, ordinal);
  }

  /** A page's token in the same place wins, as does a next link, which holds its own position. */
  private void addSavedToken(RequestParts parts, Slice slice, Scope scope) {
    IncrementalSync cursor = settings.incrementalSync();
    if (cursor != null && cursor.followsPages() && !parts.hasPath()) {
      RequestParts saved = new RequestParts();
      cursor.addTo(saved, slice, scope);
      parts.fillFrom(saved);
    }
  }

  private RequestParts optionsOf(Slice slice, Scope scope) {
    RequestParts parts = new RequestParts();
    IncrementalSync cursor = settings.incrementalSync();
    if (cursor != null && !cursor.followsPages()) {
      cursor.addTo(parts, slice, scope);
    }
    if (retriever.partitionRouter() != null) {
      RequestParts partition = new RequestParts();
      retriever.partitionRouter().addTo(partition, slice, scope);
      parts.fillFrom(partition);
    }
    return parts;
  }
}
