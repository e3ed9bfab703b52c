package dev.headwater.sync.capture.mysql;

import dev.headwater.sync.capture.jdbc.Sessions;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Decodes text in the server's character sets. */
final class Charsets {
  private static final Map<String, String> OF_SEVERAL_BYTES =
      Map.ofEntries(
          Map.entry("utf8", "UTF-8"),
          Map.entry("utf8mb3", "UTF-8"),
          Map.entry("utf8mb4", "UTF-8"),
          Map.entry("binary", "UTF-8"),
          Map.entry("ucs2", "UTF-16BE"),
          Map.entry("utf16", "UTF-16BE"),
          Map.entry("utf16le", "UTF-16LE"),
          Map.entry("utf32", "UTF-32BE"),
          Map.entry("big5", "Big5"),
          Map.entry("gb2312", "GB2312"),
          Map.entry("gbk", "GBK"),
          Map.entry("gb18030", "GB18030"),
          Map.entry("sjis", "Shift_JIS"),
          Map.entry("cp932", "windows-31j"),
          Map.entry("ujis", "EUC-JP"),
          Map.entry("eucjpms", "x-eucJP-Open"),
          Map.entry("euckr", "x-windows-949"));

  private final Sessions sessions;
  private final Map<String, Function<byte[], String>> known = new ConcurrentHashMap<>();

  Charsets(Sessions sessions) {
    this.sessions = sessions;
  }

  Function<byte[], String> decoder(String name) {
    return known.computeIfAbsent(name, this::find);
  }

  /** The server is asked what single bytes mean, since even its latin1 is none of Java's. */
  private Function<byte[], String> find(String name) {
    String javaName = OF_SEVERAL_BYTES.get(name);
    if (javaName != null) {
      Charset charset = Charset.forName(javaName);
      return bytes -> new String(bytes, charset);
    }
    byte[] all = new byte[256];
    for (int i = 0; i < all.length; i++) {
      all[i] = (byte) i;
    }
    // The server refuses to take a byte above 127 for ASCII.
    String like = name.equals("ascii") ? "latin1" : name;
    String letters =
        sessions.texts("SELECT CONVERT(" + Sql.text(like, all) + " USING utf8mb4)").get(0);
    return bytes -> {
      char[] text = new char[bytes.length];
      for (int i = 0; i < bytes.length; i++) {
        text[i] = letters.charAt(Byte.toUnsignedInt(bytes[i]));
      }
      return new String(text);
    };
  }
}
