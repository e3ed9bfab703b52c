# Google Tasks: OAuth with a refresh token, and a child stream with a cursor for each parent.
# Written from the API's documentation, and checked only against a mock.
version: 7.0.0
type: DeclarativeSource
description: The task lists and tasks of a Google account.

spec:
  type: Spec
  connection_specification:
    type: object
    required: [client_id, client_secret, refresh_token]
    properties:
      client_id:
        type: string
        title: OAuth client ID
      client_secret:
        type: string
        title: OAuth client secret
        airbyte_secret: true
      refresh_token:
        type: string
        title: Refresh token with the scope tasks.readonly
        airbyte_secret: true
      token_url:
        type: string
        title: Token URL
        default: https://oauth2.googleapis.com/token
      base_url:
        type: string
        title: API URL
        default: https://tasks.googleapis.com

check:
  type: CheckStream
  stream_names: [task_lists]

streams:
  - $ref: "#/definitions/streams/task_lists"
  - $ref: "#/definitions/streams/tasks"

definitions:
  requester:
    type: HttpRequester
    url_base: "{{ config.get('base_url', 'https://tasks.googleapis.com') }}/tasks/v1"
    authenticator:
      # Trades the refresh token for an access token, and again when that expires.
      type: OAuthAuthenticator
      token_refresh_endpoint: "{{ config.get('token_url', 'https://oauth2.googleapis.com/token') }}"
      client_id: "{{ config['client_id'] }}"
      client_secret: "{{ config['client_secret'] }}"
      refresh_token: "{{ config['refresh_token'] }}"
    error_handler:
      type: DefaultErrorHandler
      response_filters:
        # A quota may answer 403, as a token without access does. The reason tells them apart.
        - type: HttpResponseFilter
          predicate: >-
            {{ response['error']['errors'][0]['reason'] in
               ['rateLimitExceeded', 'userRateLimitExceeded', 'quotaExceeded', 'dailyLimitExceeded'] }}
          action: RATE_LIMITED
          error_message: Google's quota is spent; read again later
      backoff_strategies:
        # The waits add up to more than a quota's minute.
        - type: ExponentialBackoffStrategy
          factor: 2

  retriever:
    type: SimpleRetriever
    record_selector:
      type: RecordSelector
      extractor:
        type: DpathExtractor
        field_path: [items]
    paginator:
      type: DefaultPaginator
      pagination_strategy:
        type: CursorPagination
        page_size: 100
        cursor_value: "{{ response.get('nextPageToken', '') }}"
      page_token_option:
        type: RequestOption
        inject_into: request_parameter
        field_name: pageToken
      page_size_option:
        type: RequestOption
        inject_into: request_parameter
        field_name: maxResults

  streams:
    task_lists:
      type: DeclarativeStream
      name: task_lists
      primary_key: [id]
      retriever:
        $ref: "#/definitions/retriever"
        requester:
          $ref: "#/definitions/requester"
          path: /users/@me/lists
      schema_loader:
        type: InlineSchemaLoader
        schema:
          type: object
          properties:
            id: {type: string}
            title: {type: string}
            updated: {type: string, format: date-time}

    tasks:
      type: DeclarativeStream
      name: tasks
      primary_key: [list_id, id]
      retriever:
        $ref: "#/definitions/retriever"
        requester:
          $ref: "#/definitions/requester"
          path: "/lists/{{ stream_partition['list_id'] }}/tasks"
          request_parameters:
            # Without these, a task that is completed or deleted just stops being listed.
            showHidden: "true"
            showDeleted: "true"
            # Tasks that are assigned in Docs or Chat are left out by default.
            showAssigned: "true"
        partition_router:
          type: SubstreamPartitionRouter
          parent_stream_configs:
            - type: ParentStreamConfig
              stream:
                $ref: "#/definitions/streams/task_lists"
              parent_key: id
              partition_field: list_id
      # Beside a router, this keeps one cursor for each list.
      incremental_sync:
        type: DatetimeBasedCursor
        cursor_field: updated
        datetime_format: "%Y-%m-%dT%H:%M:%S.%_msZ"
        start_datetime: "2008-01-01T00:00:00.000Z"
        # Catches a task that is listed a little after a newer one.
        lookback_window: PT10M
        start_time_option:
          type: RequestOption
          inject_into: request_parameter
          field_name: updatedMin
      transformations:
        - type: AddFields
          fields:
            - type: AddedFieldDefinition
              path: [list_id]
              value: "{{ stream_partition['list_id'] }}"
              value_type: string
      schema_loader:
        type: InlineSchemaLoader
        schema:
          type: object
          properties:
            id: {type: string}
            list_id: {type: string}
            title: {type: string}
            notes: {type: string}
            status: {type: string}
            deleted: {type: boolean}
            assignmentInfo: {type: object} # Only assigned tasks have it.
            due: {type: string, format: date-time}
            updated: {type: string, format: date-time}
