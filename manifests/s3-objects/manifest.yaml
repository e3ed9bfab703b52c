version: "7.0.0"
type: DeclarativeSource
description: Reads SeaweedFS 4.18. It is an unedited draft.

# What a user fills in. Templates see it as `config`.
spec:
  type: Spec
  connection_specification:
    type: object
    required: [access_key_id, secret_access_key]
    properties:
      access_key_id:
        type: string
        title: Access key id
        airbyte_secret: true
      secret_access_key:
        type: string
        title: Secret access key
        airbyte_secret: true

# A config works if this stream can be read.
check:
  type: CheckStream
  stream_names: [files]

# Shared by all streams. Keys beside a $ref are added to what it points at.
definitions:
  requester:
    type: HttpRequester
    url_base: "http://localhost:8333"
    authenticator:
      type: AwsSigV4Authenticator
      access_key_id: "{{ config['access_key_id'] }}"
      secret_access_key: "{{ config['secret_access_key'] }}"
      region: us-east-1
      service: s3

# Each stream becomes a table.
streams:
  - type: DeclarativeStream
    name: files
    primary_key: [Key]
    retriever:
      type: SimpleRetriever
      requester:
        $ref: "#/definitions/requester"
        path: /files
        request_parameters:
          list-type: "2"
      decoder:
        type: XmlDecoder
      # Where the records are in a response.
      record_selector:
        type: RecordSelector
        extractor:
          type: DpathExtractor
          field_path: [ListBucketResult, Contents]
      # Send ListBucketResult.NextContinuationToken back as continuation-token.
      paginator:
        type: DefaultPaginator
        pagination_strategy:
          type: CursorPagination
          cursor_value: "{{ (response.get('ListBucketResult') or {}).get('NextContinuationToken') }}"
          stop_condition: "{{ (response.get('ListBucketResult') or {}).get('IsTruncated') != 'true' }}"
        page_token_option:
          type: RequestOption
          inject_into: request_parameter
          field_name: continuation-token
    schema_loader:
      type: InlineSchemaLoader
      schema:
        $ref: "#/schemas/files"

# The fields of each stream's records. A test read proposes changes.
schemas:
  files:
    type: object
    additionalProperties: true
    properties:
      Key: {type: [string, "null"]}
      ETag: {type: [string, "null"]}
      Size: {type: [string, "null"]}
      StorageClass: {type: [string, "null"]}
      LastModified: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
