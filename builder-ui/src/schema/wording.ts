import type { Manifest, Path } from "../manifest/manifest";
import { humanize } from "../values/words";
import { DATETIME_FORMATS } from "./datetimes";

interface Wording {
  label: string;
  /** The fields shown at once, in order, with their labels. The others are folded away. */
  main?: Record<string, string>;
}

/** Plain words for the components on the common path. Any other gets a form from its schema alone. */
const WORDING: Record<string, Wording> = {
  NoAuth: { label: "No authentication" },
  ApiKeyAuthenticator: { label: "API key", main: { api_token: "Key", inject_into: "Send the key as" } },
  BearerAuthenticator: { label: "Bearer token", main: { api_token: "Token" } },
  BasicHttpAuthenticator: {
    label: "User name and password",
    main: { username: "User name", password: "Password" },
  },
  OAuthAuthenticator: {
    label: "OAuth 2.0",
    main: {
      token_refresh_endpoint: "Token URL",
      consent_url: "Consent page",
      grant_type: "Grant type",
      client_id: "Client ID",
      client_secret: "Client secret",
      refresh_token: "Refresh token",
      scopes: "Scopes",
      refresh_token_updater: "Single-use tokens",
    },
  },
  JwtAuthenticator: { label: "Signed JWT" },
  SessionTokenAuthenticator: { label: "Session token from a login request" },
  LegacySessionTokenAuthenticator: { label: "Session token (older form)" },
  SelectiveAuthenticator: { label: "One of several, chosen by an input" },
  HttpRequester: { label: "HTTP request" },
  SimpleRetriever: { label: "Requests that list the records" },
  AsyncRetriever: { label: "A job that is created, polled and downloaded" },
  HttpComponentsResolver: {
    label: "Each record of a request",
    main: { retriever: "Request", components_mapping: "Changes to the template" },
  },
  ConfigComponentsResolver: {
    label: "Each item of an input",
    main: { stream_config: "Items", components_mapping: "Changes to the template" },
  },
  ComponentMappingDefinition: {
    label: "Change",
    main: { field_path: "Field of the template", value: "Value" },
  },
  AddedFieldDefinition: { label: "Field", main: { path: "Name, or path", value: "Value" } },
  DpathExtractor: { label: "A path of keys", main: { field_path: "Record path" } },
  JsonPathExtractor: { label: "JSONPath", main: { path: "JSONPath" } },
  RecordFilter: { label: "Filter", main: { condition: "Keep a record if" } },
  CursorPagination: {
    label: "A token or link in each response",
    main: { cursor_value: "Next page token", stop_condition: "Stop when", page_size: "Page size" },
  },
  OffsetIncrement: { label: "Offset", main: { page_size: "Page size" } },
  PageIncrement: { label: "Page number", main: { page_size: "Page size", start_from_page: "First page" } },
  RequestOption: { label: "A parameter, header or body field" },
  RequestPath: { label: "The URL of the next request" },
  DatetimeBasedCursor: {
    label: "By date and time",
    main: {
      cursor_field: "Cursor field",
      datetime_format: "Datetime format",
      start_datetime: "Read from",
      start_time_option: "Send the start as",
      end_time_option: "Send the end as",
      lookback_window: "Lookback window",
      step: "Window size",
      cursor_granularity: "Smallest step of the cursor",
    },
  },
  IncrementingCountCursor: {
    label: "By a rising number",
    main: { cursor_field: "Cursor field", start_value: "Start at", start_value_option: "Send the number as" },
  },
  MinMaxDatetime: {
    label: "A datetime with its own format or bounds",
    main: { datetime: "Datetime", datetime_format: "Its format" },
  },
  SubstreamPartitionRouter: {
    label: "Each record of a parent stream",
    main: { parent_stream_configs: "Parents" },
  },
  ParentStreamConfig: {
    label: "Parent",
    main: {
      stream: "Parent stream",
      parent_key: "Parent's field",
      partition_field: "Name in templates",
      request_option: "Also send it as",
    },
  },
  ListPartitionRouter: {
    label: "Each value of a list",
    main: { values: "Values", cursor_field: "Name in templates", request_option: "Also send it as" },
  },
  GroupingPartitionRouter: { label: "Groups of partitions" },
  UnionPartitionRouter: { label: "The partitions of several routers" },
  DefaultErrorHandler: {
    label: "Retries and rules",
    main: {
      max_retries: "Retries",
      backoff_strategies: "Waits between retries",
      response_filters: "Rules for responses",
    },
  },
  CompositeErrorHandler: { label: "Several handlers, in order" },
  HttpResponseFilter: {
    label: "Rule",
    main: { http_codes: "Status codes", predicate: "Or when", action: "Action", error_message: "Message" },
  },
  CheckStream: { label: "Read a stream", main: { stream_names: "Streams to try" } },
};

export function labelOf(type: string): string {
  return WORDING[type]?.label ?? humanize(type);
}

/** What is set at a path, in a few words. */
export function kindAt(manifest: Manifest, path: Path): string | undefined {
  return manifest.has(path) ? labelOf(manifest.textAt([...path, "type"]) || "Set") : undefined;
}

export function mainFieldsOf(type: string | undefined): Record<string, string> | undefined {
  return WORDING[type ?? ""]?.main;
}

const CHOICES: Record<string, string> = {
  request_parameter: "Query parameter",
  header: "Header",
  body_json: "JSON body field",
  body_data: "Form body field",
};

export function choiceLabel(value: string): string {
  return CHOICES[value] ?? value;
}

/** Usual values, by field name. */
export const SUGGESTIONS: Record<string, readonly string[]> = {
  datetime_format: DATETIME_FORMATS,
  cursor_datetime_formats: DATETIME_FORMATS,
  step: ["P1D", "P7D", "P1M", "P1Y", "PT1H"],
  lookback_window: ["PT1H", "P1D", "P7D"],
  cursor_granularity: ["PT1S", "PT0.001S", "PT0.000001S", "P1D"],
  grant_type: ["refresh_token", "client_credentials"],
};
