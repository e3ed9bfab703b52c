package dev.headwater.sync.capture.mongo;

import com.mongodb.client.MongoCollection;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.capture.testing.Pipeline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.bson.BsonDocument;

/** A new database on a server. Documents and commands are written in extended JSON. */
final class MongoSource {
  private static final AtomicInteger COUNT = new AtomicInteger();

  private final Mongod server;
  private final Path folder;
  private final String name = "shop" + COUNT.incrementAndGet();

  MongoSource(Mongod server, Path folder) {
    this.server = server;
    this.folder = folder;
  }

  String name() {
    return name;
  }

  Pipeline toDuckDb() {
    return Pipeline.toDuckDb(server.url(name), folder);
  }

  Pipeline toPostgres() {
    return Pipeline.toPostgres(server.url(name), folder);
  }

  /** The source itself, with no sync around it. */
  MongoDatabase open() {
    return new MongoDatabase(settings(server.url(name), null));
  }

  static Settings settings(String url, String password) {
    return new Settings(
        url, password, List.of(), null, true, Duration.ZERO, null, null, 1000, 4, 1000, null, "");
  }

  MongoCollection<BsonDocument> collection(String collection) {
    return server.client().getDatabase(name).getCollection(collection, BsonDocument.class);
  }

  void insert(String collection, String... documents) {
    collection(collection).insertMany(Stream.of(documents).map(BsonDocument::parse).toList());
  }

  void update(String collection, String filter, String change) {
    collection(collection).updateMany(BsonDocument.parse(filter), BsonDocument.parse(change));
  }

  void delete(String collection, String filter) {
    collection(collection).deleteMany(BsonDocument.parse(filter));
  }

  void rename(String from, String to) {
    server.admin(
        "{renameCollection: '%s.%s', to: '%s.%s', dropTarget: true}"
            .formatted(name, from, name, to));
  }

  void run(String command) {
    server.client().getDatabase(name).runCommand(BsonDocument.parse(command));
  }
}
