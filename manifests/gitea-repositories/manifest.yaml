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
  stream_names: [repos]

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
    name: repos
    primary_key: [id]
    retriever:
      type: SimpleRetriever
      requester:
        $ref: "#/definitions/requester"
        path: /api/v1/repos/search
      # Where the records are in a response.
      record_selector:
        type: RecordSelector
        extractor:
          type: DpathExtractor
          field_path: [data]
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
        $ref: "#/schemas/repos"

# The fields of each stream's records. A test read proposes changes.
schemas:
  repos:
    type: object
    additionalProperties: true
    properties:
      id: {type: [integer, "null"]}
      owner:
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
      name: {type: [string, "null"]}
      full_name: {type: [string, "null"]}
      description: {type: [string, "null"]}
      empty: {type: [boolean, "null"]}
      private: {type: [boolean, "null"]}
      fork: {type: [boolean, "null"]}
      template: {type: [boolean, "null"]}
      mirror: {type: [boolean, "null"]}
      size: {type: [integer, "null"]}
      language: {type: [string, "null"]}
      languages_url: {type: [string, "null"]}
      html_url: {type: [string, "null"]}
      url: {type: [string, "null"]}
      link: {type: [string, "null"]}
      ssh_url: {type: [string, "null"]}
      clone_url: {type: [string, "null"]}
      original_url: {type: [string, "null"]}
      website: {type: [string, "null"]}
      stars_count: {type: [integer, "null"]}
      forks_count: {type: [integer, "null"]}
      watchers_count: {type: [integer, "null"]}
      open_issues_count: {type: [integer, "null"]}
      open_pr_counter: {type: [integer, "null"]}
      release_counter: {type: [integer, "null"]}
      default_branch: {type: [string, "null"]}
      archived: {type: [boolean, "null"]}
      created_at: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      updated_at: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      archived_at: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      permissions:
        type: [object, "null"]
        properties:
          admin: {type: [boolean, "null"]}
          push: {type: [boolean, "null"]}
          pull: {type: [boolean, "null"]}
      has_code: {type: [boolean, "null"]}
      has_issues: {type: [boolean, "null"]}
      internal_tracker:
        type: [object, "null"]
        properties:
          enable_time_tracker: {type: [boolean, "null"]}
          allow_only_contributors_to_track_time: {type: [boolean, "null"]}
          enable_issue_dependencies: {type: [boolean, "null"]}
      has_wiki: {type: [boolean, "null"]}
      has_pull_requests: {type: [boolean, "null"]}
      has_projects: {type: [boolean, "null"]}
      projects_mode: {type: [string, "null"]}
      has_releases: {type: [boolean, "null"]}
      has_packages: {type: [boolean, "null"]}
      has_actions: {type: [boolean, "null"]}
      ignore_whitespace_conflicts: {type: [boolean, "null"]}
      allow_merge_commits: {type: [boolean, "null"]}
      allow_rebase: {type: [boolean, "null"]}
      allow_rebase_explicit: {type: [boolean, "null"]}
      allow_squash_merge: {type: [boolean, "null"]}
      allow_fast_forward_only_merge: {type: [boolean, "null"]}
      allow_rebase_update: {type: [boolean, "null"]}
      allow_manual_merge: {type: [boolean, "null"]}
      autodetect_manual_merge: {type: [boolean, "null"]}
      default_delete_branch_after_merge: {type: [boolean, "null"]}
      default_merge_style: {type: [string, "null"]}
      default_allow_maintainer_edit: {type: [boolean, "null"]}
      avatar_url: {type: [string, "null"]}
      internal: {type: [boolean, "null"]}
      mirror_interval: {type: [string, "null"]}
      object_format_name: {type: [string, "null"]}
      mirror_updated: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      topics: {type: [array, "null"]}
      licenses: {type: [array, "null"]}
