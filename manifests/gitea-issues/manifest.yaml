version: "7.0.0"
type: DeclarativeSource
description: Reads Gitea 1.25. It is an unedited draft.

# What a user fills in. Templates see it as `config`.
spec:
  type: Spec
  connection_specification:
    type: object
    required: [api_key]
    properties:
      api_key:
        type: string
        title: API key
        airbyte_secret: true

# A config works if this stream can be read.
check:
  type: CheckStream
  stream_names: [issues]

# Shared by all streams. Keys beside a $ref are added to what it points at.
definitions:
  requester:
    type: HttpRequester
    url_base: "http://localhost:3000"
    authenticator:
      type: ApiKeyAuthenticator
      api_token: "token {{ config['api_key'] }}"
      inject_into:
        type: RequestOption
        inject_into: header
        field_name: Authorization

# Each stream becomes a table.
streams:
  - type: DeclarativeStream
    name: issues
    primary_key: [id]
    retriever:
      type: SimpleRetriever
      requester:
        $ref: "#/definitions/requester"
        path: /api/v1/repos/tester/project-1/issues
        request_parameters:
          state: all
      # Where the records are in a response.
      record_selector:
        type: RecordSelector
        extractor:
          type: DpathExtractor
          field_path: []
      # Follow the Link header.
      paginator:
        type: DefaultPaginator
        pagination_strategy:
          type: CursorPagination
          cursor_value: "{{ headers['link'].get('next', {}).get('url') }}"
          stop_condition: "{{ not headers['link'].get('next', {}).get('url') }}"
        page_token_option:
          type: RequestPath
    schema_loader:
      type: InlineSchemaLoader
      schema:
        $ref: "#/schemas/issues"

# The fields of each stream's records. A test read proposes changes.
schemas:
  issues:
    type: object
    additionalProperties: true
    properties:
      id: {type: [integer, "null"]}
      url: {type: [string, "null"]}
      html_url: {type: [string, "null"]}
      number: {type: [integer, "null"]}
      user:
        type: [object, "null"]
        properties:
          id: {type: [integer, "null"]}
          login: {type: [string, "null"]}
          login_name: {type: [string, "null"]}
          source_id: {type: [integer, "null"]}
          full_name: {type: [string, "null"]}
          email: {type: [string, "null"]}
          avatar_url: {type: [string, "null"]}
          html_url: {type: [string, "null"]}
          language: {type: [string, "null"]}
          is_admin: {type: [boolean, "null"]}
          last_login: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
          created: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
          restricted: {type: [boolean, "null"]}
          active: {type: [boolean, "null"]}
          prohibit_login: {type: [boolean, "null"]}
          location: {type: [string, "null"]}
          website: {type: [string, "null"]}
          description: {type: [string, "null"]}
          visibility: {type: [string, "null"]}
          followers_count: {type: [integer, "null"]}
          following_count: {type: [integer, "null"]}
          starred_repos_count: {type: [integer, "null"]}
          username: {type: [string, "null"]}
      original_author: {type: [string, "null"]}
      original_author_id: {type: [integer, "null"]}
      title: {type: [string, "null"]}
      body: {type: [string, "null"]}
      ref: {type: [string, "null"]}
      assets: {type: [array, "null"]}
      labels: {type: [array, "null"]}
      milestone: {}
      assignee: {}
      assignees: {}
      state: {type: [string, "null"]}
      is_locked: {type: [boolean, "null"]}
      comments: {type: [integer, "null"]}
      created_at: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      updated_at: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      closed_at: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      due_date: {}
      time_estimate: {type: [integer, "null"]}
      pull_request: {}
      repository:
        type: [object, "null"]
        properties:
          id: {type: [integer, "null"]}
          name: {type: [string, "null"]}
          owner: {type: [string, "null"]}
          full_name: {type: [string, "null"]}
      pin_order: {type: [integer, "null"]}
