package dev.headwater.sync.capture.mongo;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.WriteConcern;
import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.capture.testing.RunningSync;
import java.nio.file.Path;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a sync does when a replica set loses members. */
@Tag("full")
@Timeout(300)
class MongoFailoverTest {
  private static final String IDS = "SELECT _id FROM orders ORDER BY 1";

  @TempDir Path folder;
  private final List<Mongod> members = Mongod.threeMembers();

  @AfterEach
  void stopMembers() {
    members.forEach(Mongod::close);
  }

  @Test
  void followingLeavesASilentPrimaryAndNeverShowsWhatOnlyThatHad() throws Exception {
    insert(members.get(0), 1, WriteConcern.W3);
    Pipeline pipeline =
        Pipeline.toPostgres(url("heartbeatFrequencyMS=500&connectTimeoutMS=4000"), folder);
    try (RunningSync sync = pipeline.start("--follow")) {
      sync.await("the snapshot", () -> pipeline.rowsSoFar(IDS).size() == 1);
      pauseReplication("alwaysOn");
      insert(members.get(0), 2, WriteConcern.W1);
      Pipeline.toDuckDb(url("wtimeoutMS=500"), folder)
          .sync()
          .failsSaying("do not reach a majority", "rs.status()");

      try (MongoDatabase closedInSilence =
          new MongoDatabase(MongoSource.settings(url("w=1"), null))) {
        assertThat(closedInSilence.tableIds()).hasSize(1);
        members.get(0).freeze();
      }
      members.get(1).elect();
      pauseReplication("off");
      insert(members.get(1), 3, WriteConcern.MAJORITY);
      sync.await("the new primary's write", () -> pipeline.rowsSoFar(IDS).size() > 1);
      assertThat(pipeline.rows(IDS)).containsExactly("1", "3");
    }
  }

  private String url(String options) {
    return "mongodb://%s/shop?replicaSet=rs0&%s"
        .formatted(members.stream().map(Mongod::address).collect(joining(",")), options);
  }

  private void pauseReplication(String mode) {
    for (Mongod member : members.subList(1, 3)) {
      member.admin("{configureFailPoint: 'stopReplProducer', mode: '%s'}".formatted(mode));
    }
  }

  private static void insert(Mongod primary, int id, WriteConcern concern) {
    primary
        .client()
        .getDatabase("shop")
        .getCollection("orders")
        .withWriteConcern(concern)
        .insertOne(new Document("_id", id));
  }
}
