package dev.headwater.sync.capture;

import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.capture.database.SourceDatabase;
import dev.headwater.sync.capture.mongo.MongoDatabase;
import dev.headwater.sync.capture.mysql.MysqlDatabase;
import dev.headwater.sync.capture.postgres.PostgresDatabase;
import dev.headwater.sync.connection.Databases;
import dev.headwater.sync.progress.Progress;
import dev.headwater.time.Ticker;
import java.util.Map;

/** Finds the kind of a database by its URL. */
final class Engines {
  private Engines() {}

  static SourceDatabase connect(
      Settings settings, Map<String, String> environment, Progress progress, Ticker ticker) {
    return switch (settings.scheme()) {
      case "postgres", "postgresql" ->
          new PostgresDatabase(settings, environment, progress, ticker);
      case "mysql", "mariadb" -> new MysqlDatabase(settings, environment, progress, ticker);
      case "mongodb", "mongodb+srv" -> new MongoDatabase(settings);
      default -> throw Failure.config(null, "\"url\" takes " + Databases.SOURCE_FORMS);
    };
  }
}
