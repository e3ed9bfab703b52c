# Manifests for TemplateVariablesTest. A read of each must reach every template in it, and together
# they must use every field that takes a template. API stands for the test's server. A
# line marked "not probed" must be there, but its templates are probed in another manifest.

# A request, its error handler and the root.
- streams:
  - name: items
    retriever:
      requester:
        url_base: API
        path: more
        request_parameters: {a: b}
        request_headers: {a: b}
        request_body_json: {a: b}
        error_handler:
          response_filters:
          - {action: SUCCESS, predicate: "True", error_message: fine}
      record_selector: {extractor: {field_path: [data]}}
      total_count: "1"
  concurrency_level: {default_concurrency: 1}

# A form.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        request_body_data: {a: b}
      record_selector: {extractor: {field_path: [data]}}

# A body of the type RequestBodyPlainText.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        request_body: {type: RequestBodyPlainText, value: text}
      record_selector: {extractor: {field_path: [data]}}

# A body of the type RequestBodyUrlEncodedForm.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        request_body: {type: RequestBodyUrlEncodedForm, value: {a: b}}
      record_selector: {extractor: {field_path: [data]}}

# A body of the type RequestBodyJsonObject.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        request_body: {type: RequestBodyJsonObject, value: {a: b}}
      record_selector: {extractor: {field_path: [data]}}

# A body of the type RequestBodyGraphQL.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        request_body: {type: RequestBodyGraphQL, value: {query: q}}
      record_selector: {extractor: {field_path: [data]}}

# Waits between retries.
- streams:
  - name: items
    retriever:
      requester:
        url: API/busy
        error_handler:
          max_retries: 1
          backoff_strategies:
          - {type: ConstantBackoffStrategy, backoff_time_in_seconds: 0}
          - {type: ExponentialBackoffStrategy, factor: 0}
          - {type: WaitUntilTimeFromHeader, header: Wait, regex: ".*", min_wait: 1, max_waiting_time_in_seconds: 9}
      record_selector: {extractor: {field_path: [data]}}

# A wait that a header gives.
- streams:
  - name: items
    retriever:
      requester:
        url: API/busy
        error_handler:
          backoff_strategies:
          - {type: WaitTimeFromHeader, header: Wait, regex: ".*", max_waiting_time_in_seconds: 9}
      record_selector: {extractor: {field_path: [data]}}

# Paging by a token.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
      record_selector: {extractor: {field_path: [data]}}
      paginator:
        type: DefaultPaginator
        page_size_option: {inject_into: body_json, field_path: [size]}
        pagination_strategy: {type: CursorPagination, cursor_value: "None", stop_condition: "False", page_size: 5}

# A next link to another server.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        trusted_hosts: [localhost]
      record_selector: {extractor: {field_path: [data]}}
      paginator:
        type: DefaultPaginator
        page_token_option: {type: RequestPath}
        pagination_strategy: {type: CursorPagination, cursor_value: "{{ config['other_server'] }}"}

# Paging by OffsetIncrement.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
      record_selector: {extractor: {field_path: [data]}}
      paginator: {type: DefaultPaginator, pagination_strategy: {type: OffsetIncrement, page_size: 5}}

# Paging that counts until a condition holds.
- streams:
  - name: items
    retriever:
      requester: {url: API/items}  # not probed
      record_selector: {extractor: {type: ScalarExtractor, field_path: [data]}}
      paginator: {type: DefaultPaginator, pagination_strategy: {type: OffsetIncrement, stop_condition: "True"}}
- streams:
  - name: items
    retriever:
      requester: {url: API/items}  # not probed
      record_selector: {extractor: {type: MapExtractor, field_path: [data, "0"]}}
      paginator: {type: DefaultPaginator, pagination_strategy: {type: PageIncrement, stop_condition: "True"}}

# A table.
- streams:
  - name: items
    retriever:
      requester: {url: API/items}  # not probed
      record_selector: {extractor: {type: TableExtractor, field_path: [rows], columns_path: [columns]}}

# Paging by PageIncrement.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
      record_selector: {extractor: {field_path: [data]}}
      paginator: {type: DefaultPaginator, pagination_strategy: {type: PageIncrement, page_size: 5}}

# Selecting and changing records.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
      record_selector:
        extractor: {field_path: [data], record_expander: {expand_records_from_field: [absent], on_no_records: emit_parent}}
        record_filter: {condition: "True"}
    transformations:
    - {type: AddFields, condition: "True", fields: [{path: [added], value: a}]}
    - {type: RemoveFields, condition: "True", field_pointers: [[added]]}
    - {type: DpathFlattenFields, field_path: [inner], key_transformation: {prefix: a, suffix: b}}
    - {type: KeysReplace, old: a, new: b}

# A JSONPath, and a schema file.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
      record_selector: {extractor: {type: JsonPathExtractor, path: $.data}, schema_normalization: Default}
    schema_loader: {type: JsonFileSchemaLoader, file_path: config.json}

# A cursor in time.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
      record_selector: {extractor: {field_path: [data]}}
    incremental_sync:
      type: DatetimeBasedCursor
      cursor_field: at
      datetime_format: "%Y-%m-%d"
      start_datetime: {datetime: "2026-01-01", min_datetime: "2025-01-01", max_datetime: "2027-01-01"}
      end_datetime: "2026-02-15"
      lookback_window: P1D
      step: P1Y
      cursor_granularity: P1D
      clamping: {target: DAY}
      timezone: UTC
      partition_field_start: from
      partition_field_end: to
      start_time_option: {inject_into: header, field_name: from}
      end_time_option: {inject_into: header, field_name: to}

# A cursor that counts.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
      record_selector: {extractor: {field_path: [data]}}
    incremental_sync:
      type: IncrementingCountCursor
      cursor_field: id
      start_value: 0
      start_value_option: {inject_into: header, field_name: from}

# A cursor that saves a token, and deletions.
- streams:
  - name: items
    retriever:
      requester: {url: API/items}  # not probed
      record_selector: {extractor: {field_path: [data]}}
    transformations: [{type: MarkDeleted, condition: "{{ false }}"}]
    incremental_sync:
      type: TokenCursor
      token: "{{ 'a' }}"
      start_token: b
      token_option: {inject_into: header, field_name: from}

# Partitions.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
      record_selector: {extractor: {field_path: [data]}}
      partition_router:
      - {type: ListPartitionRouter, cursor_field: p, values: "['a']", request_option: {inject_into: header, field_name: p}}
      - type: UnionPartitionRouter
        partition_field: u
        partition_routers: [{type: ListPartitionRouter, cursor_field: u, values: "['a']"}]
      - type: SubstreamPartitionRouter
        parent_stream_configs:
        - parent_key: id
          partition_field: parent
          request_option: {inject_into: header, field_name: parent}
          stream:
            name: parents
            retriever: {requester: {url: API/items}, record_selector: {extractor: {field_path: [data]}}}

# Fields that are taken from a parent.
- streams:
  - name: items
    retriever:
      requester: {url: API/items}  # not probed
      record_selector: {extractor: {field_path: [data]}}
      partition_router:
        type: SubstreamPartitionRouter
        parent_stream_configs:
        - parent_key: id
          partition_field: parent
          extra_fields: [[at]]
          lazy_read_pointer: [list]
          stream:
            name: parents
            retriever: {requester: {url: API/items}, record_selector: {extractor: {field_path: [data]}}}

# Query properties.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        query_properties:
          type: QueryProperties
          property_list:
            type: PropertiesFromEndpoint
            property_field_path: [name]
            retriever: {requester: {url: API/items}, record_selector: {extractor: {field_path: [data]}}}
          property_selector:
            transformations: [{type: KeysReplace, old: a, new: b}]
      record_selector: {extractor: {field_path: [data]}}

# Query properties in their older form.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        fetch_properties_from_endpoint:
          type: PropertiesFromEndpoint
          property_field_path: [name]
          retriever: {requester: {url: API/items}, record_selector: {extractor: {field_path: [data]}}}
      record_selector: {extractor: {field_path: [data]}}

# Query properties as a parameter.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        request_parameters:
          fields:
            type: PropertiesFromEndpoint
            property_field_path: [name]
            retriever: {requester: {url: API/items}, record_selector: {extractor: {field_path: [data]}}}
      record_selector: {extractor: {field_path: [data]}}

# A key.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        authenticator: {type: ApiKeyAuthenticator, api_token: t0ken-1, inject_into: {inject_into: header, field_name: Key}}
      record_selector: {extractor: {field_path: [data]}}

# A key in a header.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        authenticator: {type: ApiKeyAuthenticator, api_token: t0ken-1, header: Key}
      record_selector: {extractor: {field_path: [data]}}

# A password.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        authenticator: {type: BasicHttpAuthenticator, username: us3r, password: pa55w0rd}
      record_selector: {extractor: {field_path: [data]}}

# A bearer token.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        authenticator: {type: BearerAuthenticator, api_token: t0ken-1}
      record_selector: {extractor: {field_path: [data]}}

# A JSON Web Token.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        authenticator:
          type: JwtAuthenticator
          algorithm: HS256
          secret_key: s3cret-k3y
          passphrase: pa55w0rd
          header_prefix: Bearer
          jwt_headers: {kid: a, typ: b, cty: c}
          additional_jwt_headers: {a: b}
          jwt_payload: {iss: a, sub: b, aud: c}
          additional_jwt_payload: {a: b}
          request_option: {inject_into: header, field_name: Token}
      record_selector: {extractor: {field_path: [data]}}

# A client certificate.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        client_certificate: {certificate: a, private_key: s3cret-k3y, passphrase: pa55w0rd, ca_certificate: b}
      record_selector: {extractor: {field_path: [data]}}  # not probed

# Signatures.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        authenticator:
          type: AwsSigV4Authenticator
          access_key_id: AKIDEXAMPLE
          secret_access_key: s3cret-k3y
          session_token: t0ken-1
          region: eu-west-1
          service: s3
      record_selector: {extractor: {field_path: [data]}}
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        authenticator:
          {type: OAuth1Authenticator, consumer_key: cl1ent, consumer_secret: s3cret-k3y, token: t0ken-1, token_secret: t0ken-2, realm: a}
      record_selector: {extractor: {field_path: [data]}}
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        authenticator:
          {type: OAuth1Authenticator, signature_method: RSA-SHA1, consumer_key: cl1ent, private_key: s3cret-k3y, passphrase: pa55w0rd}
      record_selector: {extractor: {field_path: [data]}}  # not probed

# OAuth.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        authenticator:
          type: OAuthAuthenticator
          token_refresh_endpoint: API/token
          client_id: cl1ent
          client_secret: s3cret-k3y
          refresh_token: t0ken-2
          grant_type: refresh_token
          refresh_request_body: {a: b}
          refresh_request_headers: {a: b}
          client_id_name: client_id
          client_secret_name: client_secret
          refresh_token_name: refresh_token
          grant_type_name: grant_type
          access_token_name: access_token
          expires_in_name: expires_in
          access_token_value: t0ken-3
          token_expiry_date: "2020-01-01T00:00:00Z"
      record_selector: {extractor: {field_path: [data]}}

# A session.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        authenticator:
          type: SessionTokenAuthenticator
          login_requester: {url: API/login}
          session_token_path: [access_token]
          expiration_duration: PT1H
          request_authentication: {type: ApiKey, api_token: t0ken-1, inject_into: {inject_into: header, field_name: Key}}
      record_selector: {extractor: {field_path: [data]}}

# A session in its older form.
- streams:
  - name: items
    retriever:
      requester:
        url: API  # not probed
        authenticator:
          type: LegacySessionTokenAuthenticator
          header: Key
          login_url: /login
          validate_session_url: /refusing  # not probed
          session_token_response_key: access_token
          username: us3r  # not probed
          password: pa55w0rd
      record_selector: {extractor: {field_path: [data]}}

# A session in its older form, whose token passes its test and is then refused.
- streams:
  - name: items
    retriever:
      requester:
        url: API/refusing  # not probed
        error_handler: {response_filters: [{http_codes: [401], action: REFRESH_TOKEN_THEN_RETRY}]}
        authenticator:
          type: LegacySessionTokenAuthenticator
          header: Key  # not probed
          login_url: /login  # not probed
          validate_session_url: /test
          session_token_response_key: access_token  # not probed
          session_token: t0ken-2
          username: us3r
          password: pa55w0rd  # not probed
      record_selector: {extractor: {field_path: [data]}}  # not probed

# Several tokens that are all spent.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
        authenticator:
          type: RateLimitedMultipleTokenAuthenticator
          tokens: t0ken-1
          quota_status_source: {url: API/quota, request_headers: {a: b}}
          quotas: [{name: core, remaining_path: [spent], reset_path: [reset]}]
          max_wait_time: PT1S
      record_selector: {extractor: {field_path: [data]}}

# Rate limits.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
      record_selector: {extractor: {field_path: [data]}}
  api_budget:
    policies:
    - {type: FixedWindowCallRatePolicy, period: PT1S, call_limit: 9, matchers: [{weight: 1}]}
    - {type: MovingWindowCallRatePolicy, rates: [{limit: 9, interval: PT1S}]}

# A job that completes.
- streams:
  - name: items
    retriever:
      type: AsyncRetriever
      creation_requester: {url: API/create}
      polling_requester: {url: API/poll}
      status_extractor: {field_path: [status]}
      status_mapping: {running: [], completed: [done], failed: [], timeout: []}
      record_selector: {extractor: {field_path: []}, record_filter: {condition: "True"}}
      download_target_requester: {url: API/target}
      download_target_extractor: {field_path: [status]}
      download_requester: {url: API/download, query_properties: {type: QueryProperties, property_list: [id]}}
      download_extractor: {field_path: [data]}
      download_paginator: {type: DefaultPaginator, pagination_strategy: {type: PageIncrement, page_size: 5}}
      delete_requester: {url: API/delete}
  max_concurrent_async_job_count: 1

# A job that fails.
- streams:
  - name: items
    retriever:
      type: AsyncRetriever
      creation_requester: {url: API/create}
      polling_requester: {url: API/poll}
      status_extractor: {field_path: [status]}
      status_mapping: {running: [], completed: [], failed: [done], timeout: []}
      record_selector: {extractor: {field_path: []}}
      download_requester: {url: API/unused}  # not probed
      failed_retry_wait_time_in_seconds: 1

# A job that never ends.
- streams:
  - name: items
    retriever:
      type: AsyncRetriever
      creation_requester: {url: API/create}
      polling_requester: {url: API/poll}
      status_extractor: {field_path: [status]}
      status_mapping: {running: [done], completed: [], failed: [], timeout: []}
      record_selector: {extractor: {field_path: []}}
      download_requester: {url: API/unused}  # not probed
      polling_job_timeout: 0.01
      abort_requester: {url: API/abort}

# A file for each record.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
      record_selector: {extractor: {field_path: [data]}}
    file_uploader:
      requester: {url: API/file}
      download_target_extractor: {field_path: [name]}
      file_extractor: {field_path: [status]}
      filename_extractor: file.txt

# A schema from the server.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
      record_selector: {extractor: {field_path: [data]}}
    schema_loader:
      type: DynamicSchemaLoader
      retriever: {requester: {url: API/schema}, record_selector: {extractor: {field_path: []}}}
      schema_type_identifier:
        schema_pointer: [data]
        key_pointer: [name]
        type_pointer: [type]
        types_mapping: [{current_type: text, target_type: string, condition: "True"}]
      schema_filter: {condition: "True"}
      schema_transformations: [{type: KeysReplace, old: a, new: b}]

# Streams from the config.
- dynamic_streams:
  - stream_template:
      name: unnamed
      retriever: {requester: {url: API/items}, record_selector: {extractor: {field_path: [data]}}}
    components_resolver:
      type: ConfigComponentsResolver
      stream_config: {configs_pointer: [items]}
      components_mapping: [{field_path: [name], value: items, condition: "True"}]

# Streams from a list.
- dynamic_streams:
  - stream_template:
      name: unnamed
      retriever: {requester: {url: API/items}, record_selector: {extractor: {field_path: [data]}}}
    components_resolver:
      type: ParametrizedComponentsResolver
      stream_parameters: {list_of_parameters_for_stream: [{a: b}]}
      components_mapping: [{field_path: [name], value: items, condition: "True"}]

# Streams from the server.
- dynamic_streams:
  - stream_template:
      name: unnamed
      retriever: {requester: {url: API/items}, record_selector: {extractor: {field_path: [data]}}}
    components_resolver:
      type: HttpComponentsResolver
      retriever: {requester: {url: API/items}, record_selector: {extractor: {field_path: [data]}}}
      components_mapping: [{field_path: [name], value: items, condition: "True"}]

# A stream under a condition, which delegates by its state.
- streams:
  - type: ConditionalStreams
    condition: "True"
    streams:
    - type: StateDelegatingStream
      name: items
      api_retention_period: P1D
      full_refresh_stream:
        name: items
        retriever: {requester: {url: API/items}, record_selector: {extractor: {field_path: [data]}}}
      incremental_stream:
        name: items
        retriever: {requester: {url: API/unused}, record_selector: {extractor: {field_path: []}}}  # not probed

# Rules for the config.
- streams:
  - name: items
    retriever:
      requester:
        url: API/items
      record_selector: {extractor: {field_path: [data]}}
  spec:
    connection_specification: {type: object}
    config_normalization_rules:
      transformations:
      - {type: ConfigAddFields, condition: "True", fields: [{path: [added], value: a}]}
      - {type: ConfigRemoveFields, condition: "True", field_pointers: [[added]]}
      - {type: ConfigRemapField, field_path: [choice], map: {a: b}}
      validations:
      - {type: DpathValidator, field_path: [choice], validation_strategy: {base_schema: "{'type': 'string'}"}}
      - {type: PredicateValidator, value: a, validation_strategy: {base_schema: "{'type': 'string'}"}}
