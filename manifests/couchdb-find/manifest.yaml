version: "7.0.0"
type: DeclarativeSource
description: Reads CouchDB 3.3. It is an unedited draft.

# What a user fills in. Templates see it as `config`.
spec:
  type: Spec
  connection_specification:
    type: object
    required: [username, password]
    properties:
      username:
        type: string
        title: Username
        airbyte_secret: true
      password:
        type: string
        title: Password
        airbyte_secret: true

# A config works if this stream can be read.
check:
  type: CheckStream
  stream_names: [invoices]

# Shared by all streams. Keys beside a $ref are added to what it points at.
definitions:
  requester:
    type: HttpRequester
    url_base: "http://localhost:5984"
    authenticator:
      type: BasicHttpAuthenticator
      username: "{{ config['username'] }}"
      password: "{{ config['password'] }}"

# Each stream becomes a table.
streams:
  - type: DeclarativeStream
    name: invoices
    primary_key: [_id]
    retriever:
      type: SimpleRetriever
      requester:
        $ref: "#/definitions/requester"
        path: /invoices/_find
        http_method: POST
        request_headers:
          Accept: application/json
        request_body_json:
          selector:
            total:
              $gt: 0
      # Where the records are in a response.
      record_selector:
        type: RecordSelector
        extractor:
          type: DpathExtractor
          field_path: [docs]
      # Send bookmark back as bookmark.
      paginator:
        type: DefaultPaginator
        pagination_strategy:
          type: CursorPagination
          cursor_value: "{{ response.get('bookmark') }}"
          stop_condition: "{{ last_page_size == 0 }}"
        page_token_option:
          type: RequestOption
          inject_into: body_json
          field_name: bookmark
    schema_loader:
      type: InlineSchemaLoader
      schema:
        $ref: "#/schemas/invoices"

# The fields of each stream's records. A test read proposes changes.
schemas:
  invoices:
    type: object
    additionalProperties: true
    properties:
      _id: {type: [string, "null"]}
      _rev: {type: [string, "null"]}
      total: {type: [integer, "null"]}
