package dev.headwater.template;

import java.util.Locale;
import java.util.Set;

/**
 * A name that the engine binds for templates. Each field declares which of them its templates see,
 * and lint, completion and the manual are derived from that.
 */
public enum Variable {
  CONFIG("The inputs that the user gave the connector, as in config['api_key']."),
  PARAMETERS("The $parameters of this component and of the components around it."),
  STREAM_PARTITION(
      "The partition being read, such as the id of a parent record. It is another name for stream_slice."),
  STREAM_INTERVAL(
      "The cursor's window being read, with the keys start_time and end_time. It is another name for stream_slice."),
  STREAM_SLICE(
      "The slice being read, which has the keys of the partition and those of the cursor's window."),
  NEXT_PAGE_TOKEN(
      "The token of the page being requested, as next_page_token['next_page_token']. For the first page, the variable is None."),
  QUERY_PROPERTIES(
      "The list of properties that this request asks for. It exists only if the requester has query properties."),
  RECORD("The record being filtered or changed."),
  RESPONSE("The decoded body of the response."),
  HEADERS("The headers of the response."),
  LAST_RECORD(
      "The last record of the page that passed the filters, after its transformations. It is None if there is no such record."),
  LAST_PAGE_SIZE("The number of records in the page, counted before any filter."),
  VALUE("The value that is about to be set."),
  PATH("The list of keys that lead to the field that is about to be set."),
  PROPERTY("The value of the field that is about to be removed."),
  SESSION_TOKEN("The token that the login request returned."),
  JSON_LOADS(
      "A function that parses JSON text, as in json_loads(config['key_file'])['private_key']."),
  CREATION_RESPONSE("The response to the request that created the job."),
  POLLING_RESPONSE("The last response that told the status of the job."),
  DOWNLOAD_TARGET("The URL or id of the result or file to download."),
  COMPONENTS_VALUES("The item that a dynamic stream is being made for."),
  STREAM_TEMPLATE_CONFIG(
      "The stream_template that dynamic streams are made from, as it is written."),
  RAW_SCHEMA("One field of a dynamic schema, as the API describes it.");

  /** What every template sees. */
  public static final Set<Variable> EVERYWHERE = Set.of(CONFIG, PARAMETERS);

  /** Three names for one value. */
  public static final Set<Variable> SLICE_NAMES =
      Set.of(STREAM_SLICE, STREAM_PARTITION, STREAM_INTERVAL);

  /** What may differ from one request of a stream to the next. */
  public static final Set<Variable> PER_REQUEST =
      Set.of(
          STREAM_SLICE,
          STREAM_PARTITION,
          STREAM_INTERVAL,
          NEXT_PAGE_TOKEN,
          QUERY_PROPERTIES,
          CREATION_RESPONSE,
          POLLING_RESPONSE,
          DOWNLOAD_TARGET);

  private final String description;

  Variable(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }

  /** The name in templates. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
