package dev.headwater.decoding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.http.Body;
import dev.headwater.http.Spool;
import dev.headwater.http.TempFile;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Fingerprint;
import dev.headwater.value.Json;
import dev.headwater.value.JsonBuffer;
import dev.headwater.value.Values;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Records that stay their bytes must behave like records that Jackson parsed whole. {@code
 * -Dseeds=N} runs more.
 */
class FastPathTest {
  private static final int SEEDS = Integer.getInteger("seeds", 300);
  private static final List<List<String>> PATHS =
      List.of(
          List.of("data"),
          List.of("data"),
          List.of("data", "*"),
          List.of("data", "*", "a"),
          List.of("data", "0"),
          List.of());

  @AutoClose final TempFile file = TempFile.create();

  @Test
  void theSameRecordsLeaveWhateverIsDoneToThem() throws IOException {
    int raw = 0;
    int all = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      boolean lines = seed % 4 == 3;
      ScanningDecoder decoder = lines ? new JsonlDecoder() : new JsonDecoder();
      String text = body(random, lines, seed % 20 < 2);
      FieldPath path = FieldPath.of(PATHS.get(random.nextInt(PATHS.size())));
      Body body = Body.of(text);
      List<Object> fast = new ArrayList<>();
      decoder.select(body, path, fast::add);
      List<Object> plain = plain(decoder, text, path);
      assertThat(fast).as("seed %s", seed).hasSameSizeAs(plain);
      for (int i = 0; i < fast.size(); i++) {
        all += fast.get(i) instanceof Map<?, ?> ? 1 : 0;
        raw += fast.get(i) instanceof Map<?, ?> map && !(map instanceof LinkedHashMap) ? 1 : 0;
        long edits = random.nextLong();
        assertThat(edit(fast.get(i), new Random(edits)))
            .as("what was read, seed %s", seed)
            .isEqualTo(edit(plain.get(i), new Random(edits)));
        assertThat(emitted(fast.get(i))).as("seed %s", seed).isEqualTo(emitted(plain.get(i)));
      }
      assertThat(Json.print(decoder.view(body)))
          .as("the view, seed %s", seed)
          .isEqualTo(Json.print(decoder.view(Body.of(text))));
    }
    assertThat(raw).as("records that stayed their bytes").isGreaterThan(all / 3);
  }

  @Test
  void aDamagedBodyIsRefusedOrReadAlike() throws IOException {
    int refused = 0;
    for (int seed = 0; seed < 5 * SEEDS; seed++) {
      Random random = new Random(seed);
      boolean lines = seed % 4 == 3;
      ScanningDecoder decoder = lines ? new JsonlDecoder() : new JsonDecoder();
      StringBuilder damaged = new StringBuilder(body(random, lines, seed % 100 == 0));
      int at = random.nextInt(damaged.length());
      String noise = "{}[],:\"\\ \n\r\t\0\1-+.0e1utfn/";
      char wrong = noise.charAt(random.nextInt(noise.length()));
      switch (random.nextInt(4)) {
        case 0 -> damaged.setLength(at);
        case 1 -> damaged.deleteCharAt(at);
        case 2 -> damaged.insert(at, wrong);
        default -> damaged.setCharAt(at, wrong);
      }
      String text = damaged.toString();
      FieldPath path = FieldPath.of(List.of("data"));
      String expected = outcome(sink -> plain(decoder, text, path).forEach(sink));
      refused += expected.equals("refused") ? 1 : 0;
      assertThat(outcome(sink -> decoder.select(Body.of(text), path, sink)))
          .as("seed %s", seed)
          .isEqualTo(expected);
    }
    assertThat(refused).isBetween(SEEDS, 5 * SEEDS - SEEDS / 2);
  }

  @Test
  void utf8IsJudgedAsTheJdkJudgesIt() throws IOException {
    int[] edges = {
      0x41, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF,
      0xF0, 0xF3, 0xF4, 0xF5
    };
    Random random = new Random(0);
    int valid = 0;
    for (int round = 0; round < 20_000; round++) {
      int start = round % 10 == 0 ? (1 << 13) - random.nextInt(5) : 4 + random.nextInt(40);
      byte[] bytes = "x".repeat(start + 4 + random.nextInt(2) * 20).getBytes(UTF_8);
      for (int i = random.nextInt(4); i < 4; i++) {
        bytes[start + i] = (byte) edges[random.nextInt(edges.length)];
      }
      boolean expected = decodes(bytes);
      valid += expected ? 1 : 0;
      // A file is read in chunks, whose ends may split a character.
      Spool spool = round % 10 == 0 ? file.append(Spool.of(bytes)) : Spool.of(bytes);
      assertThat(outcome(sink -> new Body(spool, null).utf8()))
          .isEqualTo(expected ? "[]" : "refused");
    }
    assertThat(valid).isBetween(500, 10_000);
  }

  @Test
  void anUntouchedRecordKeepsItsSpellingOnOneLine() throws IOException {
    assertThat(Json.print(first("{\n \"a\" : [ 1.50, 1E2 ],\r\n\t\"b\": \"x \\u00e9\\/ y\"\n}")))
        .isEqualTo("{\"a\":[1.50,1E2],\"b\":\"x \\u00e9\\/ y\"}");
    assertThat(Json.print(first("{\"a\":{\"b\":1,\"c\":2,\"b\":3}}")))
        .isEqualTo("{\"a\":{\"b\":3,\"c\":2}}");
  }

  @Test
  void aFingerprintIgnoresTheOrderOfKeysAndNothingElse() throws IOException {
    long original = Fingerprint.extend(0, first("{\"a\":[1,2],\"b\":{\"c\":\"x\",\"d\":{}}}"));
    assertThat(Fingerprint.extend(0, first("{\"b\":{\"d\":{},\"c\":\"x\"}, \"a\":[1,2]}")))
        .isEqualTo(original);
    for (String other :
        List.of(
            "{\"a\":[2,1],\"b\":{\"c\":\"x\",\"d\":{}}}",
            "{\"a\":[1,2],\"b\":{\"c\":{},\"d\":\"x\"}}",
            "{\"a\":[1,2],\"b\":{\"c\":\"x\",\"d\":[]}}",
            "{\"a\":[12],\"b\":{\"c\":\"x\",\"d\":{}}}")) {
      assertThat(Fingerprint.extend(0, first(other))).as(other).isNotEqualTo(original);
    }
  }

  private static String body(Random random, boolean lines, boolean large) {
    RandomJson json = new RandomJson(random, lines);
    if (lines) {
      return json.page(large) + (random.nextBoolean() ? "\r\n\n" : "\n") + json.page(false);
    }
    return random.nextInt(5) == 0
        ? "[" + json.page(large) + "," + json.page(false) + "]"
        : json.page(large);
  }

  private static Object first(String text) throws IOException {
    List<Object> records = new ArrayList<>();
    new JsonDecoder().select(Body.of(text), FieldPath.of(List.of()), records::add);
    return records.get(0);
  }

  /** The records as Jackson alone finds them. */
  private static List<Object> plain(ScanningDecoder decoder, String text, FieldPath path)
      throws IOException {
    List<Object> records = new ArrayList<>();
    decoder.parse(Body.of(text), new JsonWalk(path, records::add)::select);
    return records;
  }

  /** Reads and changes a value at random, and returns what it saw. */
  private static List<Object> edit(Object root, Random random) {
    List<Object> seen = new ArrayList<>();
    Object value = root;
    for (int steps = random.nextInt(6); steps > 0; steps--) {
      Map<String, Object> object = Values.asObject(value);
      List<Object> list = Values.asList(value);
      String key =
          RandomJson.KEYS.get(random.nextInt(random.nextBoolean() ? 6 : RandomJson.KEYS.size()));
      if (object != null) {
        switch (random.nextInt(10)) {
          case 0, 1 ->
              seen.add(Values.kindOf(object.put(key, random.nextBoolean() ? null : "new\n")));
          case 2 -> seen.add(Values.kindOf(object.remove(key)));
          case 3 -> seen.add(List.of(object.size(), object.isEmpty(), object.containsKey(key)));
          case 4 -> seen.add(List.copyOf(object.keySet()));
          default -> value = object.get(key);
        }
      } else if (list != null && !list.isEmpty() && random.nextBoolean()) {
        value = list.get(random.nextInt(list.size()));
      } else if (list != null) {
        list.add(7L);
      } else {
        seen.add(value);
        value = root;
      }
    }
    return seen;
  }

  /** The line that a value becomes, with its spelling evened out but its keys in their order. */
  private static String emitted(Object value) throws IOException {
    JsonBuffer line = new JsonBuffer(16);
    line.value(value);
    assertThat(line.text()).doesNotContain("\n", "\r");
    return Json.print(Json.parse(line.text()));
  }

  private static String outcome(Reading reading) {
    List<Object> records = new ArrayList<>();
    try {
      reading.into(records::add);
      return emitted(records);
    } catch (IOException unreadable) {
      return "refused";
    }
  }

  private static boolean decodes(byte[] bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).hasRemaining();
    } catch (CharacterCodingException malformed) {
      return false;
    }
  }

  private interface Reading {
    void into(Consumer<Object> sink) throws IOException;
  }
}
