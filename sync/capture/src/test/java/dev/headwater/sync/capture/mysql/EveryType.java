package dev.headwater.sync.capture.mysql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Pipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** A table of every common type, with each type's awkward values. */
final class EveryType {
  /** Lets a session write zero dates, and in UTC. */
  static final String SESSION = "SET sql_mode = 'ALLOW_INVALID_DATES', time_zone = '+00:00'";

  private record Sample(String name, String type, List<String> values) {}

  private static final List<Sample> SHARED =
      samples(
          """
          tiny | tinyint | -128 | 127
          flag | tinyint(1) DEFAULT 1 | 0 | 7
          tiny_u | tinyint unsigned | 255 | 0
          small | smallint | -32768 | 32767
          small_u | smallint(7) unsigned zerofill | 65535 | 12
          medium | mediumint | -8388608 | 8388607
          medium_u | mediumint unsigned | 16777215
          whole | int DEFAULT 5 | -2147483648 | 2147483647
          whole_u | int unsigned | 4294967295
          big | bigint | -9223372036854775808 | 9223372036854775807
          big_u | bigint unsigned | 18446744073709551615 | 1
          price | decimal(10,2) | -12345678.90 | 0 | 0.05
          exact | decimal(38,18) | 12345678901234567890.123456789012345678 | -0.000000000000000001
          counted | decimal(30,0) | -123456789012345678901234567890 | 7
          single | float | 1.2345678 | 16777216 | -3.4e38 | 0.1 | -0e0
          rounded | float(7,2) | 12345.67 | -0.1
          wide | double | 0.1e0 + 0.2e0 | 1.7976931348623157e308 | 5e-324 | 2e23
          bit1 | bit(1) | 1 | 0
          bit10 | bit(10) | 513 | 0
          bit64 | bit(64) | 18446744073709551615 | 256
          a_year | year | 2155 | 0 | 1901
          a_day | date | '2024-02-29' | '0000-00-00' | '1000-01-01' | '2024-00-15' | '1582-10-10'
          moment | datetime | '9999-12-31 23:59:59' | '0000-00-00 00:00:00' | '2024-02-31 01:02:03'
          moment3 | datetime(3) | '2024-03-31 02:30:00.120' | '1969-12-31 23:59:59.999'
          moment6 | datetime(6) | '2024-01-02 03:04:05.000006'
          stamp | timestamp NULL | '2038-01-19 03:14:07' | '0000-00-00 00:00:00' | '1970-01-01 00:00:01'
          stamp6 | timestamp(6) NULL | '2024-01-02 03:04:05.678901'
          span | time | '-838:59:59' | '838:59:59' | '00:00:00'
          span1 | time(1) | '-00:00:00.5' | '25:00:00.1' | '-01:02:03.0'
          span4 | time(4) | '-12:34:56.0001' | '01:02:03.9999'
          span6 | time(6) | '-00:00:01.000001' | '100:00:00.123456'
          fixed | char(10) DEFAULT 'x' | ' a  ' | '' | 'é😀'
          long_fixed | char(200) | REPEAT('😀', 200) | 'b '
          varying | varchar(300) | 'trailing  ' | 'it''s \\\\ "😀"\\n' | ''
          western | varchar(20) CHARACTER SET latin1 | 'é€' | _latin1 x'819d'
          russian | char(20) CHARACTER SET koi8r | 'да '
          japanese | varchar(20) CHARACTER SET sjis | '日本語'
          sixteen | char(5) CHARACTER SET utf16 | 'a😀 '
          plain | varchar(5) CHARACTER SET ascii | 'abc'
          story | mediumtext | REPEAT('é', 400) | ''
          sorted | tinytext COLLATE utf8mb4_bin | 'Aé'
          bytes4 | binary(4) | x'0100' | x'' | x'ff202020'
          bytes | varbinary(300) | x'00ff00' | x''
          lump | longblob | REPEAT(x'00fe', 200) | x''
          size | enum('s','it''s, \\\\','é') DEFAULT 's' | 2 | 3 | 'unknown'
          tags | set('a','b','c','d','e','f','g','h','i') | 'i,a' | '' | 'c'
          spot | point | ST_GeomFromText('POINT(1 2)')
          shape | geometry | ST_GeomFromText('LINESTRING(0 0, 1 1)', 3857)
          hidden | int INVISIBLE | 4
          document | json | '{"b": [1, 2.50, 1e300, 2e23, 5e-324, 100.0, -0.0, null, true], "é😀": {"": "\\\\"\\\\n"}, "a": 18446744073709551615}' | '"text"' | '[]' | JSON_ARRAY(1.50, DATE '2024-01-02', TIME '-25:00:01.5', TIMESTAMP '2024-01-02 03:04:05', -70000, 4294967295)
          """);
  private static final List<Sample> OF_MYSQL =
      samples(
          """
          opaque | json | JSON_ARRAY(x'00ff', b'101', CAST(REPEAT('a', 80) AS BINARY)) | 'null'
          """);
  private static final List<Sample> OF_MYSQL_9 =
      samples("embedding | vector(2) | STRING_TO_VECTOR('[1, 2]')");
  private static final List<Sample> OF_MARIADB =
      samples(
          """
          token | uuid | '123e4567-e89b-12d3-a456-426655440000' | '00000000-0000-4000-8000-000000000001'
          address | inet6 | '2001:db8::1:0:0:1' | '::ffff:192.0.2.1' | '::' | '1:0:2:3:4:5:6:7' | '::1'
          address4 | inet4 | '192.0.2.0'
          """);

  private final Flavour flavour;
  private final List<Sample> samples = new ArrayList<>(SHARED);

  EveryType(Flavour flavour) {
    this.flavour = flavour;
    samples.addAll(flavour.choose(OF_MYSQL, OF_MARIADB));
    if (RealServer.of(flavour).isMysqlFrom(9, 0)) {
      samples.addAll(OF_MYSQL_9);
    }
  }

  String create() {
    return """
        CREATE TABLE things (id int PRIMARY KEY, %s,
          stored_sum bigint AS (whole + 1) STORED, virtual_text varchar(20) AS (UPPER(plain)) VIRTUAL)"""
        .formatted(join(sample -> "`" + sample.name() + "` " + sample.type()));
  }

  /** The variants from 0 to 5 have each value once at least, and 5 has only nulls. */
  String insert(int id, int variant) {
    return "REPLACE INTO things (id, %s) VALUES (%s, %s)"
        .formatted(names("`"), id, join(sample -> valueOf(sample, variant)));
  }

  /** Copies the rows that are there, with this much added to their keys. */
  String copy(int shift) {
    return "INSERT INTO things (id, %1$s) SELECT id + %2$s, %1$s FROM things"
        .formatted(names("`"), shift);
  }

  String randomAssignment(Random random) {
    Sample sample = samples.get(random.nextInt(samples.size()));
    return "`" + sample.name() + "` = " + valueOf(sample, random.nextInt(6));
  }

  /** Compares each column as the source prints it with what PostgreSQL has. */
  void assertSame(MysqlSource source, Pipeline pipeline) {
    List<Sample> columns = new ArrayList<>(samples);
    columns.addAll(samples("stored_sum | bigint\nvirtual_text | varchar(20)"));
    for (Sample column : columns) {
      Comparison comparison = Comparison.of(column.type(), flavour);
      String query = "SELECT id, %s FROM things ORDER BY id";
      String printed = comparison.printing().formatted(Sql.name(column.name()));
      assertThat(comparison.values(pipeline.rows(query.formatted('"' + column.name() + '"'))))
          .as(column.name())
          .isEqualTo(comparison.values(source.run(SESSION, query.formatted(printed))));
    }
  }

  private String names(String quote) {
    return join(sample -> quote + sample.name() + quote);
  }

  private String join(Function<Sample, String> part) {
    return samples.stream().map(part).collect(joining(", "));
  }

  private static String valueOf(Sample sample, int variant) {
    return variant == 5 ? "NULL" : sample.values().get(variant % sample.values().size());
  }

  private static List<Sample> samples(String table) {
    return table
        .lines()
        .map(line -> List.of(line.split(" \\| ", -1)))
        .map(cells -> new Sample(cells.get(0), cells.get(1), cells.subList(2, cells.size())))
        .toList();
  }
}
