package dev.headwater.server.connections;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.protocol.StreamId;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ConnectionApi.DatabaseCheck;
import dev.headwater.server.api.ConnectionApi.NewDatabase;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.RunApi.DiscoveredStream;
import dev.headwater.server.workspace.ConnectionFiles;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.schedule.DatabaseCommands;
import dev.headwater.sync.schedule.SyncProcesses;
import dev.headwater.value.Json;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;

/** Checks a connection's source database, and drops its slot, each in a process of its own. */
@Singleton
record SourceDatabases(ConnectionFiles files, ConnectionRules rules) {
  private static final DatabaseCommands COMMANDS =
      new DatabaseCommands(SyncProcesses.ofLauncher(System.getenv()));

  /** Checks a connection that is yet to be made, from a file outside the workspace. */
  DatabaseCheck checkNew(String name, NewDatabase database) {
    rules.requireOwnServer();
    DatabaseText source = new DatabaseText(database);
    // The slot is named after the destination, and a finding's statement may name the slot.
    String text =
        "version: 1\nsource:\n%sdestination:\n  to: %s\n"
            .formatted(source.lines("password"), Json.print(files.newDatabase(name).toString()));
    try {
      Path folder = Files.createTempDirectory("headwater-check");
      try {
        Files.writeString(
            folder.resolve("password"), requireNonNullElse(source.passwordToKeep(), ""));
        Path file = Files.writeString(folder.resolve(files.path(name).getFileName()), text);
        String place = Pattern.quote(file.toString()) + "[:\\d]*: ";
        return check(ConnectionDocument.read(file), message -> message.replaceAll(place, ""));
      } finally {
        PathUtils.deleteDirectory(folder);
      }
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  DatabaseCheck check(ConnectionDocument document, UnaryOperator<String> clean) {
    requireDatabase(document);
    DatabaseCommands.Check check = COMMANDS.check(document);
    DatabaseCommands.Outcome outcome = check.outcome();
    List<OfferedStream> offered = check.offered();
    Set<String> named =
        requireNonNullElse(document.content().streams(), Map.<String, Object>of()).keySet();
    return new DatabaseCheck(
        outcome.succeeded(),
        outcome.messages().stream().map(found -> ConnectionViews.message(found, clean)).toList(),
        offered == null
            ? null
            : offered.stream()
                .map(stream -> describe(stream, nameOf(stream.id(), offered, named)))
                .toList());
  }

  void dropSlot(ConnectionDocument document, UnaryOperator<String> clean) {
    requireDatabase(document);
    DatabaseCommands.Outcome outcome = COMMANDS.dropSlot(document.path());
    if (!outcome.succeeded()) {
      String cause =
          outcome.messages().stream()
              .filter(message -> message.level() == Level.ERROR)
              .map(RunLine.Message::text)
              .collect(joining("; "));
      throw new ApiException(
          ErrorCode.UNREACHABLE,
          "The slot was not dropped, so the connection stays. To delete it anyway, leave the slot. The cause: %s"
              .formatted(clean.apply(cause)));
    }
  }

  private static void requireDatabase(ConnectionDocument document) {
    if (document.content().source().database() == null) {
      throw ApiException.invalid("The source in this connection's saved file is no database.");
    }
  }

  /** A table keeps the name that the file calls it by, which may lack its schema. */
  private static String nameOf(StreamId id, List<OfferedStream> offered, Set<String> named) {
    boolean alone = offered.stream().filter(other -> other.id().isCalled(id.name())).count() == 1;
    return alone && named.contains(id.name()) ? id.name() : id.toString();
  }

  private static DiscoveredStream describe(OfferedStream stream, String name) {
    return new DiscoveredStream(
        name,
        Json.print(stream.schema()),
        stream.key(),
        stream.cursor().isEmpty() ? null : String.join(".", stream.cursor()));
  }
}
