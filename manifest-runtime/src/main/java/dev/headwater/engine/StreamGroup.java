package dev.headwater.engine;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Deferred;
import dev.headwater.manifest.Field;
import dev.headwater.streams.StreamEntry;
import java.util.List;

/** Streams that take turns. */
record StreamGroup(
    @Field(value = "The group's streams.", impliedType = "DeclarativeStream")
        List<Deferred<StreamEntry>> streams,
    @Field(value = "What the group does.", orElse = "{}") Blocking action) {
  /** The only action there is. */
  @Component(
      name = "BlockSimultaneousSyncsAction",
      value = "Lets one of the group's streams be read at a time.")
  record Blocking() {}

  boolean contains(String stream) {
    return streams.stream().anyMatch(member -> member.peek("name").equals(stream));
  }
}
