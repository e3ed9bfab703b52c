package dev.headwater.server.connections;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.PythonApi.ComponentsText;
import dev.headwater.server.workspace.PythonGate;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.file.ConnectionFile;
import dev.headwater.sync.schedule.Scheduler;
import dev.headwater.value.NestedValues;
import dev.headwater.value.Values;
import jakarta.inject.Singleton;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the browser may make a connection do, since its file can run commands and read secrets. */
@Singleton
record ConnectionRules(Workspace workspace, PythonGate python, Scheduler scheduler) {
  private static final List<String> OPEN_WHEN_SHARED =
      List.of(
          "schedule",
          "timezone",
          "streams",
          "defaults",
          "accept",
          "alerts.max_age",
          "alerts.max_retained",
          "alerts.max_lag");
  private static final List<String> RUN =
      List.of(
          "/source/command", "/source/python", "/source/plugins", "/destination/command", "/after");
  private static final List<String> PATHS =
      List.of(
          "/source/manifest",
          "/source/database",
          "/source/config",
          "/source/catalog",
          "/destination/to",
          "/destination/config",
          "/destination/state_dir");
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{[^}]*}");
  private static final String PARTLY_HIDDEN =
      " (a part is hidden as a secret, and runs too; read it in the file)";

  boolean isShared() {
    return workspace.settings().token() != null;
  }

  void requireOwnServer() {
    if (isShared()) {
      throw new ApiException(
          ErrorCode.FORBIDDEN,
          "On this shared server the browser changes only a connection's schedule and streams. Its source, destination, secrets and commands are set in its file.");
    }
  }

  /** Refuses a text that the browser may not put in place of the one before. */
  void requireSavable(String before, String text, ConnectionDocument document) {
    if (isShared() && !fixedPart(before).equals(fixedPart(text))) {
      requireOwnServer();
    }
    ConnectionFile.Source source = document.content().source();
    Node old = HiddenText.parse(before);
    Node named = old == null ? null : old.at("/source/manifest");
    ComponentsText components = componentsOf(source);
    // A schedule runs whatever its file names, with nobody there to ask.
    if (scheduler.runsSchedules()
        && !Objects.equals(source.manifest(), named == null ? null : named.value())
        && components != null
        && !components.text().isEmpty()
        && !components.trusted()) {
      throw Failure.config(
          document.locationOf("/source/manifest"),
          "this connector's components.py is not trusted yet; open the connector, and review it there");
    }
  }

  /** Whoever starts the schedules has chosen to run the folder. Whoever opens it has not. */
  boolean mayRunPython(ConnectionDocument document) {
    ConnectionFile.Source source = document.content().source();
    ComponentsText components = source.components() == null ? componentsOf(source) : null;
    return scheduler.runsSchedules() || (components != null && components.trusted());
  }

  /**
   * What a file does beyond its workspace, which its user must see before it first does so. It is
   * taken from the real text, since a stand-in may cover a command or a reference.
   */
  List<String> toReview(String text, String shownText) {
    if (scheduler.runsSchedules()) {
      return List.of();
    }
    Node root = HiddenText.nodesOf(text);
    Node shown = HiddenText.nodesOf(shownText);
    List<String> effects = new ArrayList<>();
    for (String pointer : RUN) {
      Node node = root.at(pointer);
      if (node != null && node.value() != null) {
        String command = textAt(shown, pointer);
        boolean whole = command.equals(textAt(root, pointer));
        effects.add("Runs " + command + (whole ? "" : PARTLY_HIDDEN));
      }
    }
    for (String pointer : PATHS) {
      Node node = root.at(pointer);
      if (node != null
          && node.value() instanceof String path
          && (path.contains(":") || inside(path) == null)) {
        effects.add("Uses " + textAt(shown, pointer));
      }
    }
    REFERENCE
        .matcher(String.valueOf(root.value()))
        .results()
        .map(found -> "Reads " + found.group())
        .distinct()
        .forEach(effects::add);
    return effects;
  }

  private static String textAt(Node root, String pointer) {
    Node node = root.at(pointer);
    return node == null ? "what only the file shows" : String.valueOf(node.value());
  }

  /** The path from the workspace's folder. Null if it leaves that, or passes through a link. */
  private @Nullable Path inside(String path) {
    if (path.contains("\0")) {
      return null;
    }
    Path root = workspace.root();
    Path given = root.resolve(path);
    boolean linked =
        Stream.iterate(given, Objects::nonNull, Path::getParent).anyMatch(Files::isSymbolicLink);
    return linked || !given.normalize().startsWith(root)
        ? null
        : root.relativize(given.normalize());
  }

  /** Null unless the source is one of the workspace's connectors. */
  private @Nullable ComponentsText componentsOf(ConnectionFile.Source source) {
    Path path = source.manifest() == null ? null : inside(source.manifest());
    if (path == null) {
      return null;
    }
    try {
      return path.getNameCount() == 2 ? python.componentsOf(path.getName(0).toString()) : null;
    } catch (ApiException noConnector) {
      return null;
    }
  }

  private static Map<List<String>, @Nullable Object> fixedPart(String text) {
    Node root = HiddenText.parse(text);
    Map<List<String>, @Nullable Object> leaves =
        NestedValues.flatten(Values.objectOrEmpty(root == null ? null : root.value()));
    leaves
        .keySet()
        .removeIf(
            path ->
                OPEN_WHEN_SHARED.contains(path.get(0))
                    || OPEN_WHEN_SHARED.contains(String.join(".", path)));
    return leaves;
  }
}
