# GitHub: following the Link header, and asking only for what changed with `since`.
# Written from the API's documentation, and checked only against a mock.
version: 7.0.0
type: DeclarativeSource
description: The issues and pull requests of a GitHub repository.

spec:
  type: Spec
  connection_specification:
    type: object
    required: [repository, access_token]
    properties:
      repository:
        type: string
        title: Repository, as owner/name
        pattern: "^[^/]+/[^/]+$"
      access_token:
        type: string
        title: Personal access token
        airbyte_secret: true
      base_url:
        type: string
        title: API URL
        default: https://api.github.com

check:
  type: CheckStream
  stream_names: [issues]

# When GitHub says that no calls are left, the next request waits for the hour's reset.
api_budget:
  type: HTTPAPIBudget
  ratelimit_remaining_header: x-ratelimit-remaining
  ratelimit_reset_header: x-ratelimit-reset
  policies:
    - type: FixedWindowCallRatePolicy
      call_limit: 5000
      period: PT1H
      matchers: [] # All requests.

streams:
  - type: DeclarativeStream
    name: issues
    primary_key: [id]
    retriever:
      type: SimpleRetriever
      requester:
        type: HttpRequester
        # A default in the spec only fills in forms, so the template repeats it.
        url_base: "{{ config.get('base_url', 'https://api.github.com') }}"
        path: "/repos/{{ config['repository'] }}/issues"
        authenticator:
          type: BearerAuthenticator
          api_token: "{{ config['access_token'] }}"
        request_headers:
          Accept: application/vnd.github+json
          X-GitHub-Api-Version: "2022-11-28"
        request_parameters:
          state: all
          # Newest first: an issue edited during the read pushes the others back, so one may
          # come twice. Oldest first, it would pull them forward, and one would be skipped.
          sort: updated
          direction: desc
        error_handler:
          type: DefaultErrorHandler
          response_filters:
            # Both the hourly limit and those on bursts may answer 403, as a token without
            # access does. A page of issues is a list, and an error is an object.
            - type: HttpResponseFilter
              predicate: >-
                {{ response is mapping and (headers.get('x-ratelimit-remaining') == '0'
                   or 'rate limit' in response.get('message', '') | lower) }}
              action: RATE_LIMITED
              error_message: GitHub's rate limit is spent; read again later
          backoff_strategies:
            - type: WaitTimeFromHeader
              header: Retry-After
            # Without that header, GitHub asks for a minute, and for longer each time.
            - type: ExponentialBackoffStrategy
              factor: 30
      record_selector:
        type: RecordSelector
        extractor:
          type: DpathExtractor
          field_path: [] # The body is the list.
      paginator:
        type: DefaultPaginator
        pagination_strategy:
          type: CursorPagination
          page_size: 100
          # headers['link'] holds the parsed links, by their rel.
          cursor_value: "{{ headers['link']['next']['url'] }}"
          stop_condition: "{{ 'next' not in headers.get('link', {}) }}"
        page_token_option:
          type: RequestPath # The token is the next URL.
        page_size_option:
          type: RequestOption
          inject_into: request_parameter
          field_name: per_page
    incremental_sync:
      type: DatetimeBasedCursor
      cursor_field: updated_at
      datetime_format: "%Y-%m-%dT%H:%M:%SZ"
      start_datetime: "2008-01-01T00:00:00Z"
      # Catches an issue that is listed a little after a newer one.
      lookback_window: PT10M
      start_time_option:
        type: RequestOption
        inject_into: request_parameter
        field_name: since
    schema_loader:
      type: InlineSchemaLoader
      schema:
        type: object
        properties:
          id: {type: integer}
          number: {type: integer}
          title: {type: string}
          body: {type: [string, "null"]}
          state: {type: string}
          pull_request: {type: object} # Only pull requests have it.
          created_at: {type: string, format: date-time}
          updated_at: {type: string, format: date-time}
