import type { Manifest, Path } from "../manifest/manifest";
import { humanize } from "../values/words";

interface Wording {
  label: string;
  /** The fields shown at once, in order, with their labels. The others are folded away. */
  main?: Record<string, string>;
  /** What a main field says in place of its description, and while it is empty. */
  help?: Record<string, FieldHelp>;
}

interface FieldHelp {
  hint?: string;
  placeholder?: string;
}

const pathTo = (what: string): FieldHelp => ({
  hint: `The keys that lead to ${what}; * stands for every key.`,
  placeholder: "The whole response",
});

const COUNTED = {
  stop_condition: {
    hint: "For an API that says when it has no more, such as {{ not response['has_more'] }}. A short page then does not end the read.",
    placeholder: "A page is short or empty",
  },
};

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
  AwsSigV4Authenticator: {
    label: "AWS signature, version 4",
    main: {
      access_key_id: "Access key ID",
      secret_access_key: "Secret access key",
      region: "Region",
      service: "Service",
    },
  },
  OAuth1Authenticator: {
    label: "OAuth 1.0",
    main: {
      consumer_key: "Consumer key",
      consumer_secret: "Consumer secret",
      token: "Token",
      token_secret: "Token secret",
      signature_method: "Sign with",
    },
  },
  JwtAuthenticator: { label: "Signed JWT" },
  SessionTokenAuthenticator: { label: "Session token from a login request" },
  LegacySessionTokenAuthenticator: { label: "Session token (older form)" },
  SelectiveAuthenticator: { label: "One of several, chosen by an input" },
  HttpRequester: { label: "HTTP request" },
  RequestBodyJsonObject: { label: "JSON", main: { value: "Fields" } },
  RequestBodyGraphQL: { label: "GraphQL query", main: { value: "Fields" } },
  RequestBodyUrlEncodedForm: { label: "Form", main: { value: "Fields" } },
  RequestBodyPlainText: { label: "Plain text", main: { value: "Text" } },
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
  DpathExtractor: {
    label: "A list of objects",
    main: { field_path: "Record path" },
    help: {
      field_path: {
        hint: "The keys that lead to the list of records; * stands for every key. Or click a list in a response, under Requests.",
        placeholder: "The whole response",
      },
    },
  },
  ScalarExtractor: {
    label: "A list of plain values, such as ids",
    main: { field_path: "Record path", value_field: "Put each value in the field" },
    help: {
      field_path: pathTo("the list"),
      value_field: { hint: 'With id, the value 7 becomes {"id": 7}.' },
    },
  },
  MapExtractor: {
    label: "An object with one key for each record",
    main: { field_path: "Record path", key_field: "Put each key in the field" },
    help: {
      field_path: pathTo("the object"),
      key_field: { hint: 'With id, {"u1": {"name": "Ada"}} becomes {"id": "u1", "name": "Ada"}.' },
    },
  },
  TableExtractor: {
    label: "Rows of cells, with the columns named apart",
    main: {
      field_path: "Path of the rows",
      columns_path: "Path of the columns' names",
      column_names: "Or name the columns here",
    },
    help: {
      field_path: pathTo("the list of rows"),
      columns_path: { hint: "Such as columns, or columns › * › name where each column is an object." },
      column_names: { hint: "With neither, the first row holds the names." },
    },
  },
  CsvDecoder: {
    label: "CSV decoder",
    main: {
      delimiter: "Cells are separated by",
      skip_rows: "Lines to skip before the table",
      column_names: "Names of the columns",
    },
    help: {
      column_names: { hint: "Only for a file without a header row.", placeholder: "Those in the header row" },
    },
  },
  MarkDeleted: { label: "Mark as deleted", main: { condition: "A record is deleted if" } },
  ClientCertificate: {
    label: "Client certificate",
    main: { certificate: "Certificate", private_key: "Private key" },
  },
  JsonPathExtractor: { label: "What a JSONPath finds", main: { path: "JSONPath" } },
  RecordFilter: { label: "Filter", main: { condition: "Keep a record if" } },
  CursorPagination: {
    label: "A token that a template works out",
    main: { cursor_value: "Next page token", stop_condition: "Stop when", page_size: "Page size" },
  },
  OffsetIncrement: {
    label: "Offset",
    main: { page_size: "Page size", stop_condition: "Stop when" },
    help: COUNTED,
  },
  PageIncrement: {
    label: "Page number",
    main: { start_from_page: "First page", page_size: "Page size", stop_condition: "Stop when" },
    help: COUNTED,
  },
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
      timezone: "Time zone of the API",
    },
    help: { timezone: { placeholder: "UTC" } },
  },
  TokenCursor: {
    label: "By a token that the API hands out",
    main: {
      token: "Token for the next sync",
      token_option: "Send the token as",
      start_token: "Token for the first sync",
    },
    help: { start_token: { placeholder: "None is sent" } },
  },
  IncrementingCountCursor: {
    label: "By a rising number",
    main: { cursor_field: "Cursor field", start_value: "Start at", start_value_option: "Send the number as" },
  },
  MinMaxDatetime: {
    label: "A datetime with its own format or bounds",
    main: { datetime: "Datetime", datetime_format: "Its format" },
    help: {
      datetime_format: {
        hint: "How the datetime and its bounds are written.",
        placeholder: "The cursor's format",
      },
    },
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
  HTTPAPIBudget: { label: "Rate limits", main: { policies: "Limits" } },
  MovingWindowCallRatePolicy: { label: "So many calls in any stretch of time" },
  FixedWindowCallRatePolicy: { label: "So many calls until a reset" },
  UnlimitedCallRatePolicy: { label: "No limit for some requests" },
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

export function helpFor(type: string | undefined, field: string): FieldHelp | undefined {
  return WORDING[type ?? ""]?.help?.[field];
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

const DATETIME_FORMATS = [
  "%Y-%m-%dT%H:%M:%SZ",
  "%Y-%m-%dT%H:%M:%S%z",
  "%Y-%m-%dT%H:%M:%S.%fZ",
  "%Y-%m-%d %H:%M:%S",
  "%Y-%m-%d",
  "%s",
  "%ms",
];

/** Usual values, by field name. */
export const SUGGESTIONS: Record<string, readonly string[]> = {
  datetime_format: DATETIME_FORMATS,
  cursor_datetime_formats: DATETIME_FORMATS,
  interval: ["PT1S", "PT1M", "PT1H"],
  step: ["P1D", "P7D", "P1M", "P1Y", "PT1H"],
  lookback_window: ["PT1H", "P1D", "P7D"],
  cursor_granularity: ["PT1S", "PT0.001S", "PT0.000001S", "P1D"],
  timezone: Intl.supportedValuesOf("timeZone"),
  delimiter: [",", ";", "|", "\\t"],
  grant_type: ["refresh_token", "client_credentials"],
};
