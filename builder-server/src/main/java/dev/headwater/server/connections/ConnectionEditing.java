package dev.headwater.server.connections;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.inspect.Manifests;
import dev.headwater.server.api.ApiError;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ConnectionApi.ConnectionCheck;
import dev.headwater.server.api.ConnectionApi.ConnectionProblem;
import dev.headwater.server.api.ConnectionApi.NewConnection;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.WorkspaceApi.ManifestEdit;
import dev.headwater.server.api.WorkspaceApi.ManifestText;
import dev.headwater.server.syncs.Syncs;
import dev.headwater.server.workspace.ConnectionFiles;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.schedule.Schedule;
import dev.headwater.value.Json;
import jakarta.inject.Singleton;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes, checks and saves connections' files. No secret in them leaves here. */
@Singleton
record ConnectionEditing(
    ConnectionFiles files, ConnectionRules rules, Environments environments, Syncs syncs) {
  // For a file that does not parse, which has secrets too.
  private static final Pattern MANIFEST =
      Pattern.compile("(?m)^[^#\\n]*?\\bmanifest[\"']?: *[\"']?([^\"',}#\\r\\n]+)");

  ManifestText read(String name) {
    return describe(files.read(name));
  }

  /** A file that cannot run is refused, since its schedule would stop. */
  ManifestText save(String name, ManifestEdit edit) {
    return describe(
        files.change(
            name,
            before -> {
              if (!files.fingerprint(before).equals(edit.baseVersion())) {
                throw new ApiException(
                    new ApiError(
                        ErrorCode.STALE_VERSION,
                        "The connection was changed elsewhere, so this edit was not saved.",
                        null,
                        describe(before)));
              }
              // An error may quote the text, so the one without secrets is checked.
              ConnectionDocument document = parse(name, edit.text());
              String text = hide(before).restore(edit.text(), secretKeys(edit.text()));
              rules.requireSavable(before, text, document);
              requireManifest(document);
              return text;
            }));
  }

  ConnectionCheck check(String name, String text) {
    List<ConnectionProblem> problems = new ArrayList<>();
    List<String> times = List.of();
    try {
      ConnectionDocument document = parse(name, text);
      rules.requireSavable(hide(files.read(name)).shown(), text, document);
      requireManifest(document);
      document
          .missingSecrets(System.getenv())
          .forEach(failure -> problems.add(problem(failure, false)));
      Schedule schedule = Schedule.of(document);
      if (schedule != null) {
        times =
            Stream.iterate(Instant.now(), schedule::next)
                .skip(1)
                .limit(3)
                .map(Instant::toString)
                .toList();
      }
    } catch (Failure broken) {
      problems.add(problem(broken, true));
    } catch (ApiException refused) {
      problems.add(new ConnectionProblem(0, refused.error().message(), true));
    }
    return new ConnectionCheck(problems, times);
  }

  /** A connector that was renamed or deleted leaves its connections without one. */
  static void requireManifest(ConnectionDocument document) {
    String manifest = document.content().source().manifest();
    if (manifest != null && !Files.isRegularFile(document.folder().resolve(manifest))) {
      throw Failure.config(
          document.locationOf("/source/manifest"),
          "there is no manifest " + manifest + "; choose another connector");
    }
  }

  void create(NewConnection wanted) {
    rules.requireOwnServer();
    if (wanted.connector() != null && wanted.database() == null) {
      createOfConnector(wanted, wanted.connector());
    } else if (wanted.connector() == null && wanted.database() != null && !wanted.keepState()) {
      createOfDatabase(wanted, new DatabaseText(wanted.database()));
    } else {
      throw ApiException.invalid(
          "Name either a connector or a database. Only a connector has a state to keep.");
    }
  }

  private void createOfDatabase(NewConnection wanted, DatabaseText source) {
    String passwordFile = files.freePasswordFile(wanted.name());
    String password = source.passwordToKeep();
    files.create(
        wanted.name(),
        newText(wanted, source.lines(passwordFile)),
        destination -> {
          if (password != null) {
            files.keepPassword(passwordFile, password);
          }
        });
  }

  private String newText(NewConnection wanted, String source) {
    String text =
        "version: 1\nsource:\n%sdestination:\n  to: %s\n%s"
            .formatted(
                source,
                Json.print(ConnectionFiles.databaseOf(wanted.name())),
                wanted.schedule() == null
                    ? ""
                    : "schedule: " + Json.print(wanted.schedule()) + "\n");
    rules.requireSavable("", text, parse(wanted.name(), text));
    return text;
  }

  /** The file names the test values' file, so it holds none of them. */
  private void createOfConnector(NewConnection wanted, String nameOrId) {
    Workspace workspace = environments.workspace();
    String connector = workspace.nameOf(nameOrId);
    String environment = environments.require(connector, wanted.environment());
    String config = connector + "/secrets/" + environment + ".json";
    String text =
        newText(
            wanted,
            "  manifest: %s/%s\n%s"
                .formatted(
                    connector,
                    Workspace.MANIFEST,
                    Files.exists(workspace.root().resolve(config))
                        ? "  config: " + config + "\n"
                        : ""));
    if (wanted.keepState()) {
      syncs.handOver(
          connector, environment, wanted.name(), copy -> files.create(wanted.name(), text, copy));
    } else {
      files.create(wanted.name(), text, database -> {});
    }
  }

  ConnectionDocument parse(String name, String text) {
    ConnectionDocument document =
        ConnectionDocument.parse(
            text.startsWith("\uFEFF") ? text.substring(1) : text, files.path(name));
    Schedule.of(document);
    return document;
  }

  HiddenText hide(String text) {
    return new HiddenText(text, secretKeys(text), files::fingerprint);
  }

  /** Takes the workspace's folder off each path in a message. */
  String shorten(String message) {
    return message.replace(environments.workspace().root() + "/", "");
  }

  private ManifestText describe(String text) {
    return new ManifestText(hide(text).shown(), files.fingerprint(text));
  }

  private ConnectionProblem problem(Failure failure, boolean blocking) {
    Location place = failure.location();
    return new ConnectionProblem(
        place == null ? 0 : place.line(), shorten(failure.reason()), blocking);
  }

  /** The inputs that the source's spec calls secret. With no spec to tell, any may be. */
  private Set<String> secretKeys(String text) {
    Node root = HiddenText.parse(text);
    Node config = root == null ? null : root.at("/source/config");
    // A database's only secret is its password, which its name gives away.
    if (config instanceof Node.Scalar || (root != null && root.at("/source/database") != null)) {
      return Set.of();
    }
    try {
      Path manifest = environments.workspace().root().resolve(manifestIn(text, root));
      Node spec =
          Manifests.resolve(Documents.read(manifest, "manifest", warning -> {})).get("spec");
      return spec == null ? Set.of() : markedIn(spec);
    } catch (Failure | InvalidPathException unreadable) {
      return config instanceof Node.Mapping inputs ? inputs.entries().keySet() : Set.of();
    }
  }

  private static String manifestIn(String text, @Nullable Node root) {
    if (root == null) {
      Matcher named = MANIFEST.matcher(text);
      return named.find() ? named.group(1).strip() : "";
    }
    Node named = root.at("/source/manifest");
    return named != null && named.value() instanceof String path ? path : "";
  }

  private static Set<String> markedIn(Node spec) {
    return spec.distinctNodes().stream()
        .flatMap(
            node ->
                node instanceof Node.Mapping object
                    ? object.entries().entrySet().stream()
                    : Stream.empty())
        .filter(entry -> Boolean.TRUE.equals(entry.getValue().valueAt("airbyte_secret")))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }
}
