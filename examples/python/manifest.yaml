# Reads the orders of the shop that `./headwater demo --serve` starts, through components.py.
version: 7.0.0
type: DeclarativeSource

spec:
  type: Spec
  connection_specification:
    type: object
    required: [base_url, api_token]
    properties:
      base_url: { type: string }
      api_token: { type: string, airbyte_secret: true }

check:
  type: CheckStream
  stream_names: [orders]

streams:
  - type: DeclarativeStream
    name: orders
    primary_key: [id]
    retriever:
      type: SimpleRetriever
      requester:
        type: HttpRequester
        url: "{{ config['base_url'] }}/v1/orders"
        authenticator:
          type: BearerAuthenticator
          api_token: "{{ config['api_token'] }}"
      record_selector:
        type: RecordSelector
        extractor:
          type: DpathExtractor
          field_path: [data]
      paginator:
        type: DefaultPaginator
        pagination_strategy:
          type: CursorPagination
          page_size: 50
          cursor_value: "{{ response['next_cursor'] }}"
          stop_condition: "{{ not response['has_more'] }}"
        page_token_option:
          type: RequestOption
          inject_into: request_parameter
          field_name: cursor
        page_size_option:
          type: RequestOption
          inject_into: request_parameter
          field_name: limit
    transformations:
      - type: CustomTransformation
        class_name: source_declarative_manifest.components.SplitSku
    schema_loader:
      type: InlineSchemaLoader
      schema:
        type: object
        properties:
          id: { type: integer }
          customer_id: { type: integer }
          status: { type: string }
          item:
            type: object
            properties:
              sku: { type: string }
              quantity: { type: integer }
          total: { type: number }
          updated_at: { type: string, format: date-time }
          tea: { type: string }
          pack: { type: string }
