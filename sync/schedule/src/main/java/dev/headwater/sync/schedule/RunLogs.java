package dev.headwater.sync.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.protocol.Message.Level;
import dev.headwater.sync.report.RunLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Each run's messages, as JSON lines. The sync has masked them. */
record RunLogs(StateFolder state) {
  /** Past this size a log takes only errors, and past twice this size nothing. */
  static final int MAX_BYTES = 512 << 10;

  private static final int MAX_TEXT = 8000;

  void append(String connection, long run, LogLine line) {
    try {
      Path file = fileOf(connection, run);
      long size = file.toFile().length();
      RunLine.Message message = line.message();
      boolean error = message.level() == Level.ERROR || message.level() == Level.FATAL;
      if (size >= (error ? 2 * MAX_BYTES : MAX_BYTES)) {
        return;
      }
      String text = Texts.cut(message.text(), MAX_TEXT);
      String json =
          json(line, new RunLine.Message(message.level(), message.code(), message.stream(), text));
      if (size < MAX_BYTES && size + json.getBytes(UTF_8).length >= MAX_BYTES) {
        String notice = "this log is full, and only errors follow";
        json += json(line, new RunLine.Message(Level.WARN, null, null, notice));
      }
      Files.write(file, json.getBytes(UTF_8), CREATE, APPEND);
    } catch (IOException refused) {
      // A sync must not fail for its log. A full disk shows when its result is saved.
    }
  }

  List<LogLine> read(String connection, long run, int skipped) {
    List<LogLine> lines = new ArrayList<>();
    try {
      Path file = fileOf(connection, run);
      String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
      for (String line : text.lines().skip(Math.max(0, skipped)).toList()) {
        lines.add(StoredJson.MAPPER.readValue(line, LogLine.class));
      }
    } catch (JsonProcessingException unfinished) {
      // The last line is still being written, or a kill cut it short.
    } catch (IOException refused) {
      throw state.unavailable(refused);
    }
    return lines;
  }

  void delete(String connection, long run) {
    try {
      Files.deleteIfExists(fileOf(connection, run));
    } catch (IOException refused) {
      throw state.unavailable(refused);
    }
  }

  private Path fileOf(String connection, long run) throws IOException {
    return state.file(connection + "." + run + ".log");
  }

  private static String json(LogLine line, RunLine.Message message) throws IOException {
    return StoredJson.MAPPER.writeValueAsString(new LogLine(line.at(), message)) + "\n";
  }
}
