package dev.headwater.sync.capture.mysql;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.source.SourceConnector;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;

/**
 * Gives Debezium's engine each event of a binlog as its bytes. Debezium's own connectors pass over
 * changes that were logged as statements, and over XA rollbacks, and leave no way to learn of
 * either. The engine makes these classes by their names.
 */
public final class BinlogConnector extends SourceConnector {
  private static final String URL = "binlog.url";
  private static final String PASSWORD = "binlog.password";
  private static final String FILE = "binlog.file";
  private static final String OFFSET = "binlog.offset";
  private static final String VERSION = "1";

  private Map<String, String> properties = Map.of();

  static Map<String, String> properties(String url, String password, String file, long offset) {
    return Map.of(
        "connector.class",
        BinlogConnector.class.getName(),
        URL,
        url,
        PASSWORD,
        password,
        FILE,
        file,
        OFFSET,
        String.valueOf(offset));
  }

  @Override
  public void start(Map<String, String> given) {
    properties = given;
  }

  @Override
  public Class<? extends Task> taskClass() {
    return BinlogTask.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    return List.of(properties);
  }

  @Override
  public ConfigDef config() {
    return new ConfigDef();
  }

  @Override
  public String version() {
    return VERSION;
  }

  @Override
  public void stop() {}

  /** Its records have an event's bytes as their value. */
  public static final class BinlogTask extends SourceTask {
    private volatile @Nullable BinlogDump dump;

    @Override
    public void start(Map<String, String> given) {
      dump =
          new BinlogDump(
              MysqlLogin.parse(requireNonNull(given.get(URL)), given.get(PASSWORD)),
              requireNonNull(given.get(FILE)),
              Long.parseLong(requireNonNull(given.get(OFFSET))));
    }

    @Override
    public List<SourceRecord> poll() throws InterruptedException {
      return requireNonNull(dump).take().stream()
          .map(event -> new SourceRecord(Map.of(), Map.of(), "binlog", null, event))
          .toList();
    }

    @Override
    public String version() {
      return VERSION;
    }

    @Override
    public void stop() {
      BinlogDump started = dump;
      if (started != null) {
        started.close();
      }
    }
  }
}
