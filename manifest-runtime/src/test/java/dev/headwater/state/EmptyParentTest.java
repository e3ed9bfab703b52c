package dev.headwater.state;

import static dev.headwater.testkit.MockApi.Reply.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Workbench;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class EmptyParentTest {
  @AutoClose private final Workbench bench = new Workbench();

  @Test
  void parentWithNothingToReadSavesNoStateOfItsOwnParents() {
    bench.api.on("/none", json("[]"));
    bench.manifest(
        """
        definitions:
          cursor: &cursor
            type: DatetimeBasedCursor
            cursor_field: at
            datetime_format: '%Y-%m-%d'
            start_datetime: '2026-01-01'
          none: &none {requester: {url: API/none}, record_selector: {extractor: {field_path: []}}}
        streams:
        - name: replies
          incremental_sync: *cursor
          retriever:
            <<: *none
            partition_router:
              type: SubstreamPartitionRouter
              parent_stream_configs:
              - parent_key: id
                partition_field: post
                incremental_dependency: true
                stream:
                  name: posts
                  incremental_sync: *cursor
                  retriever:
                    <<: *none
                    partition_router:
                      type: SubstreamPartitionRouter
                      parent_stream_configs:
                      - {parent_key: id, partition_field: forum, stream: {name: forums, retriever: *none}}
        """);

    assertThat(bench.read().succeeded().lastState())
        .endsWith(
            "'parent_state':{'posts':{'use_global_cursor':false,'states':[],'lookback_window':0}}}");
  }
}
