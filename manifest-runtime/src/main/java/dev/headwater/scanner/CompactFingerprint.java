package dev.headwater.scanner;

import static dev.headwater.value.Fingerprint.mix;
import static dev.headwater.value.Fingerprint.step;

/** Hashes a {@link CompactJson} list or object. The order of keys does not count. */
final class CompactFingerprint {
  private final byte[] json;
  private int at;

  private CompactFingerprint(byte[] json, int start) {
    this.json = json;
    this.at = start;
  }

  static long of(byte[] json, int start) {
    return new CompactFingerprint(json, start).value(0);
  }

  private long value(long before) {
    byte first = json[at];
    if (first != '{' && first != '[') {
      return token(before, CompactJson.endOfValue(json, at));
    }
    long inside = 0;
    do {
      if (CompactJson.isClosing(json[++at])) {
        break;
      }
      inside =
          first == '['
              ? value(inside)
              : inside + value(token(0, CompactJson.endOfString(json, at) + 1));
    } while (json[at] == ',');
    at++;
    return mix(step(before, first), inside);
  }

  private long token(long before, int end) {
    long hash = before;
    while (at < end) {
      hash = step(hash, json[at++]);
    }
    return mix(hash, 0);
  }
}
