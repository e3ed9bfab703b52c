package dev.headwater.sync.capture.mongo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.capture.testing.RunningSync;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What values and keys become, from a snapshot and from the log. */
@Tag("full")
@Timeout(300)
class MongoValuesTest {
  // Each line has a value in extended JSON, and what it is in a record.
  private static final List<String> VALUES =
      """
      {$oid: '65f1a2b3c4d5e6f708192a3b'} => "65f1a2b3c4d5e6f708192a3b"
      -2147483648 => -2147483648
      {$numberLong: '9223372036854775807'} => 9223372036854775807
      {$numberDecimal: '12.50'} => 12.50
      {$numberDecimal: '-0'} => -0
      {$numberDecimal: '1.000000000000000000000000000000001E+6144'} => 1.000000000000000000000000000000001E+6144
      {$numberDecimal: '1E-6176'} => 1E-6176
      {$numberDecimal: 'NaN'} => "NaN"
      {$numberDecimal: '-Infinity'} => "-Infinity"
      0.1 => 0.1
      -0.0 => -0.0
      4.9e-324 => 4.9E-324
      {$numberDouble: 'NaN'} => "NaN"
      {$numberDouble: 'Infinity'} => "Infinity"
      {$date: '2024-02-29T23:59:59.123Z'} => "2024-02-29T23:59:59.123Z"
      {$date: {$numberLong: '9223372036854775807'}} => "+292278994-08-17T07:12:55.807Z"
      {$date: {$numberLong: '-99999999999999'}} => "-1199-02-15T14:13:20.001Z"
      {$timestamp: {t: 4294967295, i: 7}} => {"t":4294967295,"i":7}
      {$binary: {base64: 'AP8=', subType: '00'}} => "AP8="
      {$binary: {base64: 'AP8=', subType: '80'}} => "AP8="
      {$uuid: '123e4567-e89b-12d3-a456-426614174000'} => "123e4567-e89b-12d3-a456-426614174000"
      {$regularExpression: {pattern: '^a.*', options: 'im'}} => "/^a.*/im"
      {$code: 'f()'} => "f()"
      {$minKey: 1} => {"$minKey":1}
      true => true
      null => null
      'ünï 😀' => "ünï 😀"
      {'a.b': {'$c': [1, null, [2.5], {}]}, d: null} => {"a.b":{"$c":[1,null,[2.5],{}]},"d":null}
      [] => []"""
          .lines()
          .toList();

  private static final List<String> IDS =
      List.of(
          "{$minKey: 1}",
          "null",
          "{$numberDouble: 'NaN'}",
          "'NaN'",
          "1",
          "'1'",
          "'01'",
          "'\"1\"'",
          "0.1",
          "{$numberDecimal: '0.1'}",
          "{$numberLong: '9007199254740993'}",
          "9007199254740992.0",
          "''",
          "'a'",
          "'B'",
          "'c'",
          "'true'",
          "true",
          "{a: 1, b: 2}",
          "{b: 2, a: 1}",
          "{a: '1', b: 2}",
          "{$oid: '65f1a2b3c4d5e6f708192a3b'}",
          "'65f1a2b3c4d5e6f708192a3b'",
          "{$binary: {base64: 'AP8=', subType: '00'}}",
          "{$binary: {base64: 'AP8=', subType: '80'}}",
          "'AP8='",
          "{$date: '2024-01-01T00:00:00Z'}",
          "'2024-01-01T00:00:00Z'",
          "{$maxKey: 1}");

  @TempDir Path folder;
  private MongoSource source;

  @BeforeEach
  void openShop() {
    source = new MongoSource(Mongod.shared(), folder);
  }

  @Test
  void everyTypeIsTheSameFromTheSnapshotAndFromTheLog() {
    List<String> given = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (String line : VALUES) {
      String[] sides = line.split(" => ", -1);
      String name = "\"v" + given.size() + "\":";
      given.add(name + sides[0]);
      expected.add(name + sides[1]);
    }
    String fields = String.join(",", given) + ", 'x.y': 1, '$z': 2";
    source.insert("things", "{_id: 1, " + fields + "}", "{_id: 2, " + fields + ", extra: 1}");
    List<Pipeline> pipelines = List.of(source.toDuckDb(), source.toPostgres());
    pipelines.forEach(pipeline -> pipeline.sync().succeeds());
    source.update("things", "{_id: 2}", "{$unset: {extra: 1}}");
    source.insert("things", "{_id: 3, " + fields + "}");
    for (Pipeline pipeline : pipelines) {
      pipeline.sync().succeeds();
      assertThat(
              pipeline.rows(
                  "SELECT _airbyte_data FROM _airbyte_raw_things JOIN things USING (_airbyte_ab_id)"))
          .hasSize(3)
          .allSatisfy(
              record ->
                  assertThat(record)
                      .contains(
                          String.join(",", expected) + ",\"x.y\":1,\"$z\":2,\"_headwater_id\""));
      assertThat(
              pipeline.rows(
                  """
                  SELECT DISTINCT v0, v2, v3 = 12.5, v9, CAST(v14 AS TEXT), v17 ->> 'i', "x.y", "$z", extra, v12, v13 FROM things"""))
          .singleElement()
          .asString()
          .matches(
              "65f1a2b3c4d5e6f708192a3b 9223372036854775807 t(rue)? 0.1 2024-02-29 23:59:59.123\\+00 7 1 2 null null null");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ", collation: {locale: 'en', strength: 2}",
        ", clusteredIndex: {key: {_id: 1}, unique: true}",
        ", clusteredIndex: {key: {_id: 1}, unique: true}, collation: {locale: 'en', strength: 2}"
      })
  void idsOfAllTypesInOneCollectionAreReadOnceAndStayApart(String options) {
    source.run("{create: 'things'" + options + "}");
    for (int i = 0; i < IDS.size(); i++) {
      source.insert("things", "{_id: %s, n: %s}".formatted(IDS.get(i), i));
    }
    Pipeline pipeline = source.toDuckDb().with("chunk_rows", 1L);
    assertThat(pipeline.sync().succeeds().out()).contains(IDS.size() + " records committed");
    assertThat(pipeline.rows("SELECT count(DISTINCT n) FROM things"))
        .containsExactly("" + IDS.size());
    source.update("things", "{}", "{$inc: {n: 100}}");
    source.delete("things", "{n: {$mod: [2, 0]}}");
    pipeline.sync().succeeds();
    assertThat(pipeline.rows("SELECT n FROM things ORDER BY n"))
        .isEqualTo(
            IntStream.range(100, 100 + IDS.size())
                .filter(n -> n % 2 == 1)
                .mapToObj(String::valueOf)
                .toList());
  }

  @Test
  void aLaterSampleNeitherStopsTheSyncNorNarrowsAColumn() {
    source.insert("things", "{_id: 1, rare: 'x', wide: 'text', grows: 1, clashes: 1}");
    Pipeline pipeline = source.toDuckDb();
    pipeline.sync().succeeds();
    source.delete("things", "{}");
    source.insert("things", "{_id: 'two', wide: 2, grows: 2.5, clashes: {a: 1}}");
    pipeline
        .sync()
        .succeedsSaying(
            "\"grows\" changed from integer to double", "\"clashes\" changed from integer to any");
    assertThat(pipeline.rows("SELECT _id, rare, typeof(wide), grows, clashes FROM things"))
        .containsExactly("two null VARCHAR 2.5 {\"a\":1}");
    source.delete("things", "{}");
    assertThat(pipeline.sync().succeeds().err()).isEmpty();
    source.insert("things", "{_id: 3, rare: 'back', grows: 3, clashes: 3}");
    assertThat(pipeline.sync().succeeds().err()).isEmpty();
    assertThat(pipeline.rows("SELECT _id, rare, grows, clashes FROM things"))
        .containsExactly("3 back 3.0 3");
  }

  @Test
  void aFieldCanBeExcludedWhetherOrNotTheSampleHasIt() {
    source.insert("things", "{_id: 1, nested: {a: 1}}");
    Pipeline pipeline = source.toDuckDb();
    String[] options = {"--exclude", "things:secret", "--nested", "columns", "--infer-columns"};
    source.toDuckDb().sync("--exclude", "things:secret").succeeds();
    pipeline.sync(options).succeeds();
    source.delete("things", "{}");
    source.insert("things", "{_id: 2, secret: 'hidden'}");
    pipeline.sync(options).succeeds();
    assertThat(pipeline.rows("SELECT _id, nested__a FROM things")).containsExactly("2 null");
    assertThat(pipeline.rows("SELECT _airbyte_data FROM _airbyte_raw_things"))
        .noneMatch(record -> record.contains("hidden"));
  }

  @Test
  void aPrivateIdIsNotLeftInTheKey() {
    source.insert("things", "{_id: {email: 'ann@example.com'}}", "{_id: 'bob@example.com'}");
    Pipeline pipeline = source.toDuckDb().withVariable("HEADWATER_HASH_KEY", "key");
    for (String option : List.of("--hash=_id", "--exclude=things:_id", "--hash=_id.email")) {
      pipeline.sync(option).failsSaying("\"_headwater_id\" in things repeats", "hash it too");
    }
    String[] options = {"--exclude=_id", "--hash=things:_headwater_id"};
    pipeline.sync(options).succeeds();
    source.delete("things", "{_id: 'bob@example.com'}");
    pipeline.sync(options).succeeds();
    assertThat(pipeline.rows("SELECT count(*) FROM things")).containsExactly("1");
    assertThat(pipeline.rows("SELECT _airbyte_data FROM _airbyte_raw_things"))
        .hasSize(3)
        .noneMatch(record -> record.contains("example.com"));
  }

  @Test
  void documentsThatTheSampleMissedWidenTheColumns() {
    source.insert("things", "{_id: 1, a: 1, n: 1}", "{_id: 2, b: 2, n: 'many'}");
    Pipeline pipeline = source.toPostgres().with("sample_size", 1L);
    try (RunningSync sync = pipeline.start("--follow")) {
      sync.await("the snapshot", () -> pipeline.rowsSoFar("SELECT _id FROM things").size() == 2);
      source.insert("things", "{_id: 3, a: 1.5, c: 3}");
      sync.await("the change", () -> pipeline.rowsSoFar("SELECT _id FROM things").size() == 3);
    }
    assertThat(pipeline.rows("SELECT a, b, c, n FROM things ORDER BY _id"))
        .containsExactly("1 null null 1", "null 2 null many", "1.5 null 3 null");
  }

  @Test
  void aLargeIntegerBesideADoubleIsNotRounded() {
    source.insert("things", "{_id: 1, n: {$numberLong: '9007199254740993'}}", "{_id: 2, n: 1.5}");
    Pipeline pipeline = source.toDuckDb();
    pipeline.sync().succeeds();
    assertThat(pipeline.rows("SELECT n FROM things ORDER BY _id"))
        .containsExactly("9007199254740993", "1.5");
  }

  @Test
  void fieldsNamedLikeOursHideNeitherACollectionNorARow() {
    String fields = "_airbyte_ab_id: 1, _headwater_id: 1, _ab_cdc_deleted_at: 'then'}";
    source.insert("things", "{_id: 1, " + fields, "{_id: 2, " + fields);
    Pipeline pipeline = source.toDuckDb();
    pipeline.sync().succeeds();
    assertThat(pipeline.rows("SELECT _id FROM things ORDER BY 1")).containsExactly("1", "2");
  }

  @Test
  void largeDocumentsAfterSmallOnesFitASmallHeap() {
    BsonString megabyte = new BsonString("x".repeat(1 << 20));
    for (int range = 0; range < 4; range++) {
      List<BsonDocument> documents = new ArrayList<>();
      for (int i = 0; i < 40; i++) {
        documents.add(
            new BsonDocument("_id", new BsonInt32(range * 40 + i))
                .append("body", i < 20 ? new BsonString("") : megabyte));
      }
      source.collection("things").insertMany(documents);
    }
    Pipeline pipeline = source.toDuckDb().with("chunk_rows", 40L);
    try (RunningSync sync = pipeline.start()) {
      sync.awaitEnd().succeeds();
    }
    assertThat(pipeline.rows("SELECT count(*), sum(length(body)) FROM things"))
        .containsExactly("160 " + (80 << 20));
  }

  @Test
  void anEventOfMoreThanSixteenMegabytesArrives() {
    String longId = "{_id: '" + "k".repeat(20_000) + "'}";
    source.insert("things", "{_id: 'short', body: ''}", longId);
    Pipeline pipeline = source.toDuckDb();
    pipeline.sync().succeeds();
    int length = (16 << 20) - 21_000;
    source.update("things", "{}", "{$set: {body: '" + "x".repeat(length) + "'}}");
    pipeline.sync().succeeds();
    assertThat(pipeline.rows("SELECT length(_id), length(body) FROM things ORDER BY 1"))
        .containsExactly("5 " + length, "20000 " + length);
  }
}
