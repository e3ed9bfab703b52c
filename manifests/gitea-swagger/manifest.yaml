version: "7.0.0"
type: DeclarativeSource
description: Gitea API

# What a user fills in. Templates see it as `config`.
spec:
  type: Spec
  connection_specification:
    type: object
    required: [api_key, owner, repo]
    properties:
      api_key:
        type: string
        title: API key
        description: The key alone. It is sent after the word token.
        airbyte_secret: true
      owner:
        type: string
        title: Owner
        description: owner of the repo
      repo:
        type: string
        title: Repo
        description: name of the repo

# A config works if this stream can be read.
check:
  type: CheckStream
  stream_names: [repos_issues]

# Shared by all streams. Keys beside a $ref are added to what it points at.
definitions:
  requester:
    type: HttpRequester
    url_base: "http://localhost:3000/api/v1"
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
    name: repos_issues
    primary_key: [id]
    retriever:
      type: SimpleRetriever
      requester:
        $ref: "#/definitions/requester"
        path: "/repos/{{ config['owner'] }}/{{ config['repo'] }}/issues"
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
        $ref: "#/schemas/repos_issues"
  - type: DeclarativeStream
    name: repos_search
    primary_key: [id]
    retriever:
      type: SimpleRetriever
      requester:
        $ref: "#/definitions/requester"
        path: /repos/search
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
        $ref: "#/schemas/repos_search"
  - type: DeclarativeStream
    name: repos_issues_comments
    primary_key: [id, issue_number]
    retriever:
      type: SimpleRetriever
      requester:
        $ref: "#/definitions/requester"
        path: "/repos/{{ config['owner'] }}/{{ config['repo'] }}/issues/{{ stream_partition['issue_number'] }}/comments"
      # Where the records are in a response.
      record_selector:
        type: RecordSelector
        extractor:
          type: DpathExtractor
          field_path: []
      # No paging is known. A read warns if the response looks cut off.
      paginator:
        type: NoPagination
        full_page_sizes: [10, 15, 20, 25, 30, 40, 50, 60, 75, 100, 150, 200, 250, 500, 1000, 2000, 5000, 10000]
      # One request for each record of repos_issues.
      partition_router:
        type: SubstreamPartitionRouter
        parent_stream_configs:
          - type: ParentStreamConfig
            stream:
              $ref: "#/streams/0"
            parent_key: number
            partition_field: issue_number
    # Tells which parent a record belongs to.
    transformations:
      - type: AddFields
        fields:
          - type: AddedFieldDefinition
            path: [issue_number]
            value: "{{ stream_partition['issue_number'] }}"
            value_type: integer
    schema_loader:
      type: InlineSchemaLoader
      schema:
        $ref: "#/schemas/repos_issues_comments"

# The fields of each stream's records. A test read proposes changes.
schemas:
  repos_issues:
    type: object
    additionalProperties: true
    properties:
      assets: {type: [array, "null"]}
      assignee:
        type: [object, "null"]
        properties:
          active: {type: [boolean, "null"]}
          avatar_url: {type: [string, "null"]}
          created: {type: [string, "null"], format: date-time}
          description: {type: [string, "null"]}
          email: {type: [string, "null"]}
          followers_count: {type: [integer, "null"]}
          following_count: {type: [integer, "null"]}
          full_name: {type: [string, "null"]}
          html_url: {type: [string, "null"]}
          id: {type: [integer, "null"]}
          is_admin: {type: [boolean, "null"]}
          language: {type: [string, "null"]}
          last_login: {type: [string, "null"], format: date-time}
          location: {type: [string, "null"]}
          login: {type: [string, "null"]}
          login_name: {type: [string, "null"]}
          prohibit_login: {type: [boolean, "null"]}
          restricted: {type: [boolean, "null"]}
          source_id: {type: [integer, "null"]}
          starred_repos_count: {type: [integer, "null"]}
          visibility: {type: [string, "null"]}
          website: {type: [string, "null"]}
      assignees:
        type: [array, "null"]
        items:
          type: [object, "null"]
          properties:
            active: {type: [boolean, "null"]}
            avatar_url: {type: [string, "null"]}
            created: {type: [string, "null"], format: date-time}
            description: {type: [string, "null"]}
            email: {type: [string, "null"]}
            followers_count: {type: [integer, "null"]}
            following_count: {type: [integer, "null"]}
            full_name: {type: [string, "null"]}
            html_url: {type: [string, "null"]}
            id: {type: [integer, "null"]}
            is_admin: {type: [boolean, "null"]}
            language: {type: [string, "null"]}
            last_login: {type: [string, "null"], format: date-time}
            location: {type: [string, "null"]}
            login: {type: [string, "null"]}
            login_name: {type: [string, "null"]}
            prohibit_login: {type: [boolean, "null"]}
            restricted: {type: [boolean, "null"]}
            source_id: {type: [integer, "null"]}
            starred_repos_count: {type: [integer, "null"]}
            visibility: {type: [string, "null"]}
            website: {type: [string, "null"]}
      body: {type: [string, "null"]}
      closed_at: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      comments: {type: [integer, "null"]}
      created_at: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      due_date: {type: [string, "null"], format: date-time}
      html_url: {type: [string, "null"]}
      id: {type: [integer, "null"]}
      is_locked: {type: [boolean, "null"]}
      labels: {type: [array, "null"]}
      milestone:
        type: [object, "null"]
        properties:
          closed_at: {type: [string, "null"], format: date-time}
          closed_issues: {type: [integer, "null"]}
          created_at: {type: [string, "null"], format: date-time}
          description: {type: [string, "null"]}
          due_on: {type: [string, "null"], format: date-time}
          id: {type: [integer, "null"]}
          open_issues: {type: [integer, "null"]}
          state: {type: [string, "null"]}
          title: {type: [string, "null"]}
          updated_at: {type: [string, "null"], format: date-time}
      number: {type: [integer, "null"]}
      original_author: {type: [string, "null"]}
      original_author_id: {type: [integer, "null"]}
      pin_order: {type: [integer, "null"]}
      pull_request:
        type: [object, "null"]
        properties:
          draft: {type: [boolean, "null"]}
          html_url: {type: [string, "null"]}
          merged: {type: [boolean, "null"]}
          merged_at: {type: [string, "null"], format: date-time}
      ref: {type: [string, "null"]}
      repository:
        type: [object, "null"]
        properties:
          id: {type: [integer, "null"]}
          name: {type: [string, "null"]}
          owner: {type: [string, "null"]}
          full_name: {type: [string, "null"]}
      state: {type: [string, "null"]}
      time_estimate: {type: [integer, "null"]}
      title: {type: [string, "null"]}
      updated_at: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      url: {type: [string, "null"]}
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
  repos_search:
    type: object
    additionalProperties: true
    properties:
      allow_fast_forward_only_merge: {type: [boolean, "null"]}
      allow_manual_merge: {type: [boolean, "null"]}
      allow_merge_commits: {type: [boolean, "null"]}
      allow_rebase: {type: [boolean, "null"]}
      allow_rebase_explicit: {type: [boolean, "null"]}
      allow_rebase_update: {type: [boolean, "null"]}
      allow_squash_merge: {type: [boolean, "null"]}
      archived: {type: [boolean, "null"]}
      archived_at: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      autodetect_manual_merge: {type: [boolean, "null"]}
      avatar_url: {type: [string, "null"]}
      clone_url: {type: [string, "null"]}
      created_at: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      default_allow_maintainer_edit: {type: [boolean, "null"]}
      default_branch: {type: [string, "null"]}
      default_delete_branch_after_merge: {type: [boolean, "null"]}
      default_merge_style: {type: [string, "null"]}
      description: {type: [string, "null"]}
      empty: {type: [boolean, "null"]}
      external_tracker:
        type: [object, "null"]
        properties:
          external_tracker_format: {type: [string, "null"]}
          external_tracker_regexp_pattern: {type: [string, "null"]}
          external_tracker_style: {type: [string, "null"]}
          external_tracker_url: {type: [string, "null"]}
      external_wiki:
        type: [object, "null"]
        properties:
          external_wiki_url: {type: [string, "null"]}
      fork: {type: [boolean, "null"]}
      forks_count: {type: [integer, "null"]}
      full_name: {type: [string, "null"]}
      has_actions: {type: [boolean, "null"]}
      has_code: {type: [boolean, "null"]}
      has_issues: {type: [boolean, "null"]}
      has_packages: {type: [boolean, "null"]}
      has_projects: {type: [boolean, "null"]}
      has_pull_requests: {type: [boolean, "null"]}
      has_releases: {type: [boolean, "null"]}
      has_wiki: {type: [boolean, "null"]}
      html_url: {type: [string, "null"]}
      id: {type: [integer, "null"]}
      ignore_whitespace_conflicts: {type: [boolean, "null"]}
      internal: {type: [boolean, "null"]}
      internal_tracker:
        type: [object, "null"]
        properties:
          enable_time_tracker: {type: [boolean, "null"]}
          allow_only_contributors_to_track_time: {type: [boolean, "null"]}
          enable_issue_dependencies: {type: [boolean, "null"]}
      language: {type: [string, "null"]}
      languages_url: {type: [string, "null"]}
      licenses: {type: [array, "null"]}
      link: {type: [string, "null"]}
      mirror: {type: [boolean, "null"]}
      mirror_interval: {type: [string, "null"]}
      mirror_updated: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      name: {type: [string, "null"]}
      object_format_name: {type: [string, "null"]}
      open_issues_count: {type: [integer, "null"]}
      open_pr_counter: {type: [integer, "null"]}
      original_url: {type: [string, "null"]}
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
      parent: {type: [object, "null"]}
      permissions:
        type: [object, "null"]
        properties:
          admin: {type: [boolean, "null"]}
          push: {type: [boolean, "null"]}
          pull: {type: [boolean, "null"]}
      private: {type: [boolean, "null"]}
      projects_mode: {type: [string, "null"]}
      release_counter: {type: [integer, "null"]}
      repo_transfer:
        type: [object, "null"]
        properties:
          doer:
            type: [object, "null"]
            properties:
              active: {type: [boolean, "null"]}
              avatar_url: {type: [string, "null"]}
              created: {type: [string, "null"], format: date-time}
              description: {type: [string, "null"]}
              email: {type: [string, "null"]}
              followers_count: {type: [integer, "null"]}
              following_count: {type: [integer, "null"]}
              full_name: {type: [string, "null"]}
              html_url: {type: [string, "null"]}
              id: {type: [integer, "null"]}
              is_admin: {type: [boolean, "null"]}
              language: {type: [string, "null"]}
              last_login: {type: [string, "null"], format: date-time}
              location: {type: [string, "null"]}
              login: {type: [string, "null"]}
              login_name: {type: [string, "null"]}
              prohibit_login: {type: [boolean, "null"]}
              restricted: {type: [boolean, "null"]}
              source_id: {type: [integer, "null"]}
              starred_repos_count: {type: [integer, "null"]}
              visibility: {type: [string, "null"]}
              website: {type: [string, "null"]}
          recipient:
            type: [object, "null"]
            properties:
              active: {type: [boolean, "null"]}
              avatar_url: {type: [string, "null"]}
              created: {type: [string, "null"], format: date-time}
              description: {type: [string, "null"]}
              email: {type: [string, "null"]}
              followers_count: {type: [integer, "null"]}
              following_count: {type: [integer, "null"]}
              full_name: {type: [string, "null"]}
              html_url: {type: [string, "null"]}
              id: {type: [integer, "null"]}
              is_admin: {type: [boolean, "null"]}
              language: {type: [string, "null"]}
              last_login: {type: [string, "null"], format: date-time}
              location: {type: [string, "null"]}
              login: {type: [string, "null"]}
              login_name: {type: [string, "null"]}
              prohibit_login: {type: [boolean, "null"]}
              restricted: {type: [boolean, "null"]}
              source_id: {type: [integer, "null"]}
              starred_repos_count: {type: [integer, "null"]}
              visibility: {type: [string, "null"]}
              website: {type: [string, "null"]}
          teams:
            type: [array, "null"]
            items:
              type: [object, "null"]
              properties:
                can_create_org_repo: {type: [boolean, "null"]}
                description: {type: [string, "null"]}
                id: {type: [integer, "null"]}
                includes_all_repositories: {type: [boolean, "null"]}
                name: {type: [string, "null"]}
                organization: {type: [object, "null"]}
                permission: {type: [string, "null"]}
                units: {type: [array, "null"]}
                units_map: {type: [object, "null"]}
      size: {type: [integer, "null"]}
      ssh_url: {type: [string, "null"]}
      stars_count: {type: [integer, "null"]}
      template: {type: [boolean, "null"]}
      topics: {type: [array, "null"]}
      updated_at: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      url: {type: [string, "null"]}
      watchers_count: {type: [integer, "null"]}
      website: {type: [string, "null"]}
  repos_issues_comments:
    type: object
    additionalProperties: true
    properties:
      assets: {type: [array, "null"]}
      body: {type: [string, "null"]}
      created_at: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
      html_url: {type: [string, "null"]}
      id: {type: [integer, "null"]}
      issue_url: {type: [string, "null"]}
      original_author: {type: [string, "null"]}
      original_author_id: {type: [integer, "null"]}
      pull_request_url: {type: [string, "null"]}
      updated_at: {type: [string, "null"], format: date-time, airbyte_type: timestamp_with_timezone}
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
      issue_number: {type: [integer, "null"]}
