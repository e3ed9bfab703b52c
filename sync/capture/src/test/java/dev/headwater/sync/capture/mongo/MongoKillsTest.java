package dev.headwater.sync.capture.mongo;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Updates;
import dev.headwater.sync.capture.testing.Kills;
import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.capture.testing.RunningSync;
import dev.headwater.sync.capture.testing.Writer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The destination ends equal to the source, whatever happens to the sync and to the server. */
@Tag("full")
@Timeout(600)
class MongoKillsTest {
  private static final int DOCUMENTS = 6000;

  @TempDir Path folder;
  private MongoSource source;

  @Test
  void noDocumentIsLostOrLeftBehind() {
    try (Mongod server = Mongod.replicaSet()) {
      source = new MongoSource(server, folder);
      Random seeded = new Random(Kills.SEED);
      source
          .collection("things")
          .insertMany(IntStream.range(0, DOCUMENTS).mapToObj(n -> thing(idOf(n), seeded)).toList());
      Pipeline pipeline =
          source
              .toPostgres()
              .with("chunk_rows", 25L)
              .with("parallel_reads", 2L)
              .with("sample_size", 50L);
      try (Writer writer =
          new Writer(Kills.SEED, Duration.ofMillis(10), random -> write(server, random))) {
        Kills.inflict(pipeline, "things", writer, server::crashAndRestart);
        assertThat(writer.steps()).isPositive();
      }
      pipeline.sync().succeeds();
      List<String> expected = new ArrayList<>();
      source.collection("things").find().forEach(thing -> expected.add(rowOf(thing)));
      assertThat(
              pipeline
                  .rows(
                      """
                      SELECT _id, count, price, ratio * 4, (extract(epoch FROM at) * 1000)::bigint, token, bytes, note, flag::text,
                        nested #>> '{list,1}' FROM things""")
                  .stream()
                  .sorted()
                  .toList())
          .isEqualTo(expected.stream().sorted().toList());
    }
  }

  @Test
  void aTransferBetweenCollectionsWithPostImagesAlwaysSumsToZero() {
    Mongod server = Mongod.shared();
    source = new MongoSource(server, folder);
    for (String side : List.of("debits", "credits")) {
      source.run("{create: '%s', changeStreamPreAndPostImages: {enabled: true}}".formatted(side));
      source.insert(
          side,
          IntStream.range(0, 200)
              .mapToObj("{_id: %s, amount: 0}"::formatted)
              .toArray(String[]::new));
    }
    Pipeline pipeline = source.toPostgres().with("chunk_rows", 10L);
    Set<String> seen = new HashSet<>();
    try (Writer writer =
            new Writer(Kills.SEED, Duration.ofMillis(2), random -> transfer(server, random));
        RunningSync sync = pipeline.start("--follow", "--checkpoint-every", "100ms")) {
      sync.await(
          "twenty states of the tables",
          () -> {
            for (String sums :
                pipeline.rowsSoFar(
                    "SELECT sum(amount), sum(abs(amount)) FROM (SELECT amount FROM debits UNION ALL SELECT amount FROM credits) sides HAVING count(*) > 0")) {
              assertThat(sums).startsWith("0 ");
              seen.add(sums);
            }
            return seen.size() >= 20;
          });
      assertThat(writer.steps()).isPositive();
    }
  }

  private void transfer(Mongod server, Random random) {
    int amount = 1 + random.nextInt(100);
    try (ClientSession session = server.client().startSession()) {
      session.startTransaction();
      source
          .collection("debits")
          .updateOne(session, Filters.eq(random.nextInt(200)), Updates.inc("amount", -amount));
      source
          .collection("credits")
          .updateOne(session, Filters.eq(random.nextInt(200)), Updates.inc("amount", amount));
      session.commitTransaction();
    }
  }

  private void write(Mongod server, Random random) {
    MongoCollection<BsonDocument> things = source.collection("things");
    try (ClientSession session = server.client().startSession()) {
      session.startTransaction();
      for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
        BsonValue id = idOf(random.nextInt(DOCUMENTS * 5 / 4));
        switch (random.nextInt(5)) {
          case 0 -> things.deleteOne(session, Filters.eq(id));
          case 1 ->
              things.replaceOne(
                  session, Filters.eq(id), thing(id, random), new ReplaceOptions().upsert(true));
          case 2 -> {
            BsonValue other = idOf(random.nextInt(DOCUMENTS * 5 / 4));
            BsonDocument moved = things.findOneAndDelete(session, Filters.eq(id));
            if (moved != null) {
              things.deleteOne(session, Filters.eq(other));
              things.insertOne(session, moved.append("_id", other));
            }
          }
          default ->
              things.updateOne(
                  session,
                  Filters.eq(id),
                  Updates.combine(Updates.inc("count", 1), Updates.unset("note")));
        }
      }
      if (random.nextInt(5) == 0) {
        session.abortTransaction();
      } else {
        session.commitTransaction();
      }
    }
  }

  /** A number and its text, and an ObjectId and its text, are four documents. */
  private static BsonValue idOf(int n) {
    String hex = "%024x".formatted(n / 4);
    return switch (n % 4) {
      case 0 -> new BsonInt32(n / 4);
      case 1 -> new BsonString(String.valueOf(n / 4));
      case 2 -> new BsonObjectId(new ObjectId(hex));
      default -> new BsonString(hex);
    };
  }

  private static BsonDocument thing(BsonValue id, Random random) {
    return BsonDocument.parse(
            """
            {count: {$numberLong: '%s'}, price: {$numberDecimal: '%s'}, ratio: %s, at: {$date: {$numberLong: '%s'}},
              token: {$uuid: '%s'}, note: 'né %s', flag: %s, nested: {list: [null, %s]}}"""
                .formatted(
                    random.nextLong() / 2,
                    BigDecimal.valueOf(random.nextLong(), 4),
                    random.nextInt(1000) / 4.0,
                    random.nextLong(1L << 42),
                    new UUID(random.nextLong(), random.nextLong()),
                    random.nextInt(),
                    random.nextBoolean(),
                    random.nextInt()))
        .append("bytes", new BsonBinary(BigInteger.valueOf(random.nextLong()).toByteArray()))
        .append("_id", id);
  }

  private static String rowOf(BsonDocument thing) {
    BsonValue id = thing.get("_id");
    return Stream.of(
            id.isObjectId()
                ? id.asObjectId().getValue()
                : id.isString() ? id.asString().getValue() : id.asInt32().getValue(),
            thing.getInt64("count").getValue(),
            thing.getDecimal128("price").getValue(),
            Math.round(thing.getDouble("ratio").getValue() * 4),
            thing.getDateTime("at").getValue(),
            thing.getBinary("token").asUuid(),
            Base64.getEncoder().encodeToString(thing.getBinary("bytes").getData()),
            thing.getString("note", new BsonString("null")).getValue(),
            thing.getBoolean("flag").getValue(),
            thing.getDocument("nested").getArray("list").get(1).asInt32().getValue())
        .map(String::valueOf)
        .collect(joining(" "));
  }
}
