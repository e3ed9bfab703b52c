package dev.headwater.sync.capture.mongo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.failure.Failure;
import java.util.Map;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonTimestamp;
import org.junit.jupiter.api.Test;

/** URLs, keys and places, which need no server. */
class MongoSpellingTest {
  @Test
  void thePasswordSettingCountsUnlessTheUrlHasOne() {
    assertThat(passwordOf("MongoDB://etl@127.0.0.1/shop", "a b+c@:/%")).isEqualTo("a b+c@:/%");
    assertThat(passwordOf("mongodb://etl:own@127.0.0.1/shop", "other")).isEqualTo("own");
  }

  @Test
  void aBadUrlIsExplainedWithoutItsPassword() {
    Map.of(
            "mongodb://127.0.0.1", "must name one database",
            "mongodb://etl:hunter2@127.0.0.1/", "must name one database",
            "mongodb://etl@127.0.0.1/shop", "HEADWATER_SOURCE_PASSWORD",
            "mongodb://etl:hunter/2@127.0.0.1/shop", "percent-encode",
            "mongodb://etl:hunter%zz@127.0.0.1/shop", "percent-encode",
            "mongodb://127.0.0.1:port/shop", "is not of the form")
        .forEach(
            (url, text) ->
                assertThatThrownBy(() -> MongoUrl.parse(MongoSource.settings(url, null)))
                    .isInstanceOf(Failure.class)
                    .hasMessageContaining(text)
                    .hasMessageNotContaining("hunter"));
  }

  @Test
  void keysKeepTheirSpelling() {
    BsonArray ids =
        BsonArray.parse(
            """
            [100, 100.0, {$numberDecimal: '1.00E+2'}, -0.0, 0.5, {$numberDecimal: 'NaN'}, '100',
              {$oid: '65f1a2b3c4d5e6f708192a3b'}, {$binary: {base64: 'AP8=', subType: '80'}},
              {$date: '2024-01-01T00:00:00Z'}, {a: [1.0, null]}]""");
    assertThat(ids.stream().map(DocumentKey::of))
        .containsExactly(
            "100",
            "100",
            "100",
            "0",
            "0.5",
            "NaN",
            "\"100\"",
            "object_id(\"65f1a2b3c4d5e6f708192a3b\")",
            "binary128(\"AP8=\")",
            "date_time(\"2024-01-01T00:00:00Z\")",
            "{\"a\":[1,null]}");
  }

  @Test
  void placesKeepRisingAfter2038() {
    BsonTimestamp later = new BsonTimestamp(Integer.MIN_VALUE, 1);
    long order = ClusterTimes.orderOf(later);
    assertThat(order)
        .isGreaterThan(
            ClusterTimes.orderOf(new BsonTimestamp(Integer.MAX_VALUE, Integer.MAX_VALUE)));
    assertThat(ClusterTimes.timeAt(order)).isEqualTo(later);
    assertThat(ClusterTimes.instantAt(order)).isEqualTo("2038-01-19T03:14:08Z");
    assertThat(ClusterTimes.orderOfToken(BsonDocument.parse("{_data: '8280000000000000012B04'}")))
        .isEqualTo(order);
  }

  private static String passwordOf(String url, String setting) {
    return new String(MongoUrl.parse(MongoSource.settings(url, setting)).getPassword());
  }
}
