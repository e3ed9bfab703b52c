package dev.headwater.sync.capture.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;

/**
 * A statement in the binlog.
 *
 * @param database the session's own, which may be empty
 */
record Query(String database, Words words) {
  private static final int SQL_MODE = 1;
  private static final long NO_BACKSLASH_ESCAPES = 1 << 20;
  private static final int LOAD_FIELD_BYTES = 13;

  static Query of(BinlogEvent event) {
    ByteBuffer body = event.body();
    Bytes.skip(body, 8);
    int databaseLength = (int) Bytes.little(body, 1);
    Bytes.skip(body, 2);
    int statusLength = (int) Bytes.little(body, 2);
    Bytes.skip(body, event.kind() == BinlogEvent.Kind.LOAD ? LOAD_FIELD_BYTES : 0);
    // The session's settings begin with five bytes of flags, and its SQL mode is the next.
    int mode = body.position() + 5;
    boolean escapes =
        statusLength < 14
            || body.get(mode) != SQL_MODE
            || (body.getLong(mode + 1) & NO_BACKSLASH_ESCAPES) == 0;
    Bytes.skip(body, statusLength);
    String database = Bytes.name(body, databaseLength);
    ByteBuffer text = event.rest(body);
    Words words = Words.of(decode(Bytes.take(text, text.remaining())), escapes);
    if (words.take("SET", "STATEMENT")) {
      boolean unused = words.seek("FOR");
    }
    return new Query(database, words);
  }

  /** It is in the session's character set, which is latin1 more often than any other but UTF-8. */
  private static String decode(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return text.indexOf('\ufffd') < 0 ? text : new String(bytes, Charset.forName("windows-1252"));
  }
}
