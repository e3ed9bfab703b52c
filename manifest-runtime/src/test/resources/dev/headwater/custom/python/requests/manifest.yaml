definitions:
  selector: {extractor: {field_path: [data]}}
  bearer: {type: BearerAuthenticator, api_token: "{{ config.key }}"}
  wait: {type: CustomBackoffStrategy, class_name: components.WaitFromBody}
  links:
    type: DefaultPaginator
    page_token_option: {type: RequestPath}
    pagination_strategy: {type: CursorPagination, cursor_value: "{{ response.next }}"}
api_budget:
  type: HTTPAPIBudget
  policies:
  - type: MovingWindowCallRatePolicy
    rates: [{limit: 1, interval: PT10M}]
    matchers: [{url_path_pattern: /probe/echo}]
spec:
  connection_specification:
    type: object
    properties:
      key: {type: string, airbyte_secret: true}
streams:
- name: login
  retriever:
    record_selector: "#/definitions/selector"
    requester:
      url: API/mine
      authenticator:
        type: SelectiveAuthenticator
        authenticator_selection_path: [mode]
        authenticators:
          ticket: {type: CustomAuthenticator, class_name: components.Login}
          other: {type: CustomAuthenticator, class_name: components.NeverBuilt}
- name: signed
  retriever:
    record_selector: "#/definitions/selector"
    requester:
      url: API/signed
      http_method: POST
      request_body_json: {stage: draft}
      authenticator: {type: CustomAuthenticator, class_name: components.Signer}
- name: rotating
  retriever:
    record_selector: "#/definitions/selector"
    requester:
      url: API/rotating
      authenticator:
        type: CustomAuthenticator
        class_name: components.Chooser
        oauth:
          type: OAuthAuthenticator
          token_refresh_endpoint: API/token
          client_id: me
          client_secret: "{{ config.key }}"
          refresh_token_updater: {refresh_token_name: refresh_token}
- name: spent
  retriever:
    record_selector: "#/definitions/selector"
    requester:
      url: API/spent
      authenticator: {type: CustomAuthenticator, class_name: components.OwnRefresh}
- name: paths
  retriever:
    record_selector: "#/definitions/selector"
    partition_router: {type: ListPartitionRouter, cursor_field: region, values: [eu]}
    paginator:
      type: DefaultPaginator
      page_token_option: {inject_into: request_parameter, field_name: page}
      pagination_strategy: {type: PageIncrement, page_size: 1, start_from_page: 1}
    requester:
      type: CustomRequester
      class_name: components.Paths
      url_base: API
      path: unused
      request_parameters:
        fields: {type: QueryProperties, property_list: [id, name]}
      authenticator:
        type: OAuthAuthenticator
        token_refresh_endpoint: API/shared-token
        grant_type: client_credentials
        client_id: me
        client_secret: "{{ config.key }}"
- name: linked
  retriever:
    record_selector: "#/definitions/selector"
    paginator: "#/definitions/links"
    requester:
      type: CustomRequester
      class_name: components.Plain
      url_base: API
      path: linked
      authenticator:
        type: ApiKeyAuthenticator
        api_token: "{{ config.key }}"
        inject_into: {inject_into: request_parameter, field_name: key}
- name: creating
  retriever:
    record_selector: "#/definitions/selector"
    requester:
      type: CustomRequester
      class_name: components.Creating
      url_base: API
      path: report
      authenticator: "#/definitions/bearer"
- name: refused
  retriever:
    record_selector: "#/definitions/selector"
    requester: {type: CustomRequester, class_name: components.Plain, url_base: API, path: refused}
- name: own_client
  retriever:
    record_selector: "#/definitions/selector"
    requester:
      type: CustomRequester
      class_name: components.OwnClient
      url_base: API
      path: own-client
      authenticator: "#/definitions/bearer"
- name: own_linked
  retriever:
    record_selector: "#/definitions/selector"
    paginator: "#/definitions/links"
    requester:
      type: CustomRequester
      class_name: components.OwnClient
      url_base: API
      path: own-linked
      authenticator: "#/definitions/bearer"
- name: retriever_linked
  retriever:
    class_name: components.Paging
    record_selector: {type: RecordSelector, extractor: {type: DpathExtractor, field_path: [data]}}
    paginator: {$ref: "#/definitions/links", $parameters: {url_base: API}}
    requester:
      type: HttpRequester
      url_base: API
      path: retriever-linked
      authenticator: "#/definitions/bearer"
- name: retriever_trusting
  retriever:
    class_name: components.Paging
    record_selector: {type: RecordSelector, extractor: {type: DpathExtractor, field_path: [data]}}
    paginator: {$ref: "#/definitions/links", $parameters: {url_base: API}}
    requester:
      type: HttpRequester
      url_base: API
      path: retriever-trusting
      authenticator: "#/definitions/bearer"
      trusted_hosts: [127.0.0.1, localhost]
- name: raw
  retriever:
    record_selector: "#/definitions/selector"
    paginator: "#/definitions/links"
    requester: {type: CustomRequester, class_name: components.Raw, url_base: API, path: raw}
- name: raw_ignored
  retriever:
    record_selector: "#/definitions/selector"
    requester:
      type: CustomRequester
      class_name: components.Raw
      url_base: API
      path: absent
      error_handler:
        type: DefaultErrorHandler
        response_filters: [{type: HttpResponseFilter, action: IGNORE, http_codes: [404]}]
- name: lenient
  retriever:
    record_selector: "#/definitions/selector"
    requester: {type: CustomRequester, class_name: components.Lenient, url_base: API, path: absent}
- name: forgetful
  retriever:
    record_selector: "#/definitions/selector"
    requester: {type: CustomRequester, class_name: components.Forgetful, url_base: API, path: file}
- name: badge
  retriever:
    record_selector: "#/definitions/selector"
    requester:
      url: API/door
      authenticator: {type: CustomAuthenticator, class_name: components.Badge}
- name: job
  retriever:
    type: AsyncRetriever
    creation_requester:
      {type: CustomRequester, class_name: components.Plain, url_base: API, path: jobs, http_method: POST}
    polling_requester:
      {type: CustomRequester, class_name: components.Plain, url_base: API, path: "jobs/{{ creation_response.id }}"}
    download_requester:
      {type: CustomRequester, class_name: components.Plain, url_base: API, path: "{{ download_target }}"}
    status_extractor: {field_path: [state]}
    status_mapping: {running: [working], completed: [ready], failed: [], timeout: []}
    download_target_extractor: {field_path: [files]}
    download_extractor: {type: DpathExtractor, field_path: [data]}
    record_selector: {extractor: {field_path: []}}
- name: probing
  retriever:
    record_selector: "#/definitions/selector"
    requester: {type: CustomRequester, class_name: components.Probing, url_base: API, path: unused}
- name: dialling
  retriever:
    record_selector: "#/definitions/selector"
    requester: {type: CustomRequester, class_name: components.Dialling, url_base: API, path: unused}
- name: busy
  retriever:
    record_selector: "#/definitions/selector"
    requester:
      url: API/busy
      error_handler:
        type: CustomErrorHandler
        class_name: components.Judge
        max_retries: 2
        backoff_strategies: ["#/definitions/wait"]
- name: broken
  retriever:
    record_selector: "#/definitions/selector"
    requester:
      url: API/probe/reset
      error_handler: {type: CustomErrorHandler, class_name: components.Judge}
- name: composite
  retriever:
    record_selector: "#/definitions/selector"
    paginator: "#/definitions/links"
    requester:
      url: API/composite
      error_handler:
        type: CompositeErrorHandler
        error_handlers:
        - {type: CustomErrorHandler, class_name: components.Silent}
        - {type: DefaultErrorHandler, backoff_strategies: ["#/definitions/wait"]}
