version: "7.0.0"
type: DeclarativeSource
description: Reads PostGraphile 4.14. It is an unedited draft.

# What a user fills in. Templates see it as `config`.
spec:
  type: Spec
  connection_specification:
    type: object
    required: []
    properties: {}

# A config works if this stream can be read.
check:
  type: CheckStream
  stream_names: [products]

# Shared by all streams. Keys beside a $ref are added to what it points at.
definitions:
  requester:
    type: HttpRequester
    url_base: "http://localhost:5000"

# Each stream becomes a table.
streams:
  - type: DeclarativeStream
    name: products
    primary_key: [id]
    retriever:
      type: SimpleRetriever
      requester:
        $ref: "#/definitions/requester"
        path: /graphql
        http_method: POST
        request_headers:
          Accept: application/json
        request_body_json:
          query: |-
            query ($after: Cursor) {
              allProducts(first: 20, after: $after) {
                nodes {
                  id
                  name
                }
                pageInfo {
                  hasNextPage
                  endCursor
                }
              }
            }
      # Where the records are in a response.
      record_selector:
        type: RecordSelector
        extractor:
          type: DpathExtractor
          field_path: [data, allProducts, nodes]
      # Send data.allProducts.pageInfo.endCursor back as variables.after.
      paginator:
        type: DefaultPaginator
        pagination_strategy:
          type: CursorPagination
          cursor_value: "{{ (((response.get('data') or {}).get('allProducts') or {}).get('pageInfo') or {}).get('endCursor') }}"
          stop_condition: "{{ not (((response.get('data') or {}).get('allProducts') or {}).get('pageInfo') or {}).get('hasNextPage') }}"
        page_token_option:
          type: RequestOption
          inject_into: body_json
          field_path: [variables, after]
    schema_loader:
      type: InlineSchemaLoader
      schema:
        $ref: "#/schemas/products"

# The fields of each stream's records. A test read proposes changes.
schemas:
  products:
    type: object
    additionalProperties: true
    properties:
      id: {type: [integer, "null"]}
      name: {type: [string, "null"]}
