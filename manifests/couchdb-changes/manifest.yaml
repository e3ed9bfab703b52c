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
  stream_names: [orders]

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
    name: orders
    primary_key: [id]
    retriever:
      type: SimpleRetriever
      requester:
        $ref: "#/definitions/requester"
        path: /orders/_changes
        request_parameters:
          include_docs: "true"
      # Where the records are in a response.
      record_selector:
        type: RecordSelector
        extractor:
          type: DpathExtractor
          field_path: [results]
      # Send last_seq back as since.
      paginator:
        type: DefaultPaginator
        pagination_strategy:
          type: CursorPagination
          cursor_value: "{{ response.get('last_seq') }}"
          stop_condition: "{{ last_page_size == 0 }}"
        page_token_option:
          type: RequestOption
          inject_into: request_parameter
          field_name: since
    # Resumes from the last_seq of the last read.
    incremental_sync:
      type: TokenCursor
      token: "{{ response.get('last_seq') }}"
      token_option:
        type: RequestOption
        inject_into: request_parameter
        field_name: since
    # A sync removes the rows that this marks.
    transformations:
      - type: MarkDeleted
        condition: "{{ record.get('deleted') }}"
    schema_loader:
      type: InlineSchemaLoader
      schema:
        $ref: "#/schemas/orders"

# The fields of each stream's records. A test read proposes changes.
schemas:
  orders:
    type: object
    additionalProperties: true
    properties:
      seq: {type: [string, "null"]}
      id: {type: [string, "null"]}
      changes:
        type: [array, "null"]
        items:
          type: [object, "null"]
          properties:
            rev: {type: [string, "null"]}
      doc:
        type: [object, "null"]
        properties:
          _id: {type: [string, "null"]}
          _rev: {type: [string, "null"]}
          total: {type: [integer, "null"]}
      deleted: {type: [boolean, "null"]}
