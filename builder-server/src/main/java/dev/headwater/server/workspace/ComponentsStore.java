package dev.headwater.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.AtomicFiles;
import dev.headwater.document.TextFiles;
import dev.headwater.engine.PythonCode;
import dev.headwater.failure.Failure;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.PythonApi.ComponentsEdit;
import dev.headwater.server.api.PythonApi.ComponentsText;
import dev.headwater.server.api.PythonApi.TrustedVersion;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.guard.PythonSettings;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads and saves connectors' components.py, and keeps the user's trust in step with it. */
@Singleton
record ComponentsStore(Disk disk, Workspace workspace, PythonTrust trust) {
  private static final int MAX_MB = 4;
  private static final String EXAMPLE =
      """
      # A stream uses the class below with:
      #
      #   transformations:
      #     - type: CustomTransformation
      #       class_name: source_declarative_manifest.components.LowerCase
      #       field: email

      from dataclasses import dataclass

      from airbyte_cdk.sources.declarative.transformations import RecordTransformation


      @dataclass
      class LowerCase(RecordTransformation):
          field: str

          def transform(self, record, config=None, stream_state=None, stream_slice=None):
              if isinstance(record.get(self.field), str):
                  record[self.field] = record[self.field].lower()
      """;

  /**
   * A file that cannot be read is an obstacle and no refusal, so that its connector still opens.
   */
  ComponentsText read(String connector) {
    return disk.locked(
        () -> {
          String id = workspace.idOf(connector);
          try {
            return describe(id, textOf(id));
          } catch (ApiException unreadable) {
            return new ComponentsText(
                "", PythonTrust.NO_FILE, false, runsOn(id), unreadable.getMessage());
          }
        });
  }

  /** Null if there is no file. */
  @Nullable String textOf(String connector) {
    return disk.locked(
        () -> {
          Path path = pathOf(connector);
          if (!Files.exists(path)) {
            return null;
          } else if (!Disk.isFile(path)) {
            throw ApiException.invalid(PythonCode.FILE + " is not a file. Move it away.");
          }
          requireSmall(Files.size(path));
          return ManifestStore.decode(PythonCode.FILE, Files.readAllBytes(path));
        });
  }

  /** Adds the file with an example in it. The user has made it, so it is trusted. */
  ComponentsText add(String connector) {
    return disk.locked(
        () -> {
          String id = workspace.idOf(connector);
          requireVersion(id, PythonTrust.NO_FILE);
          trust.grant(id, EXAMPLE);
          AtomicFiles.write(pathOf(id), EXAMPLE.getBytes(UTF_8));
          return describe(id, EXAMPLE);
        });
  }

  ComponentsText save(String connector, ComponentsEdit edit) {
    return disk.locked(
        () -> {
          String id = workspace.idOf(connector);
          if (!edit.text().equals(textOf(id))) {
            byte[] bytes = ManifestStore.encode(edit.text(), charsetOf(pathOf(id)));
            requireSmall(bytes.length);
            requireVersion(id, edit.baseVersion());
            // First, so that nobody sees the user's own edit as untrusted.
            if (trust.covers(id, edit.text(), edit.editOf())) {
              trust.extend(id, edit.text());
            }
            // Again, as late as can be: the lock does not hold back an editor.
            requireVersion(id, edit.baseVersion());
            AtomicFiles.write(pathOf(id), bytes);
          }
          return describe(id, edit.text());
        });
  }

  ComponentsText delete(String connector, String baseVersion) {
    return disk.locked(
        () -> {
          String id = workspace.idOf(connector);
          requireVersion(id, baseVersion);
          Files.deleteIfExists(pathOf(id));
          return describe(id, null);
        });
  }

  TrustedVersion trust(String connector, @Nullable String text) {
    String obstacle = workspace.settings().whyNoPython();
    if (obstacle != null) {
      throw new ApiException(ErrorCode.FORBIDDEN, obstacle);
    }
    return disk.locked(
        () -> {
          trust.grant(workspace.idOf(connector), text);
          return new TrustedVersion(PythonTrust.versionOf(text));
        });
  }

  /** The copy's Python is trusted if the original's is. */
  ConnectorSummary duplicate(String connector, String name) {
    return disk.locked(
        () -> {
          ConnectorSummary copy = workspace.duplicate(connector, name);
          ComponentsText copied = read(copy.id());
          String text = copied.version().equals(PythonTrust.NO_FILE) ? null : copied.text();
          if (trust.covers(workspace.idOf(connector), text, null)) {
            trust.grant(copy.id(), text);
          }
          return copy;
        });
  }

  private ComponentsText describe(String id, @Nullable String text) {
    String obstacle = workspace.settings().whyNoPython();
    return new ComponentsText(
        requireNonNullElse(text, ""),
        PythonTrust.versionOf(text),
        obstacle == null && trust.covers(id, text, null),
        runsOn(id),
        obstacle);
  }

  private String runsOn(String id) {
    PythonSettings python = workspace.settings().python();
    try {
      return python.namesInterpreter()
          ? "the Python that the server was started with"
          : "airbyte-cdk " + python.code(workspace.file(id).path(), null).cdkVersion();
    } catch (Failure unreadable) {
      // A run reports it, with its line.
      return "the airbyte-cdk that " + PythonCode.METADATA + " names";
    }
  }

  private void requireVersion(String id, String version) {
    if (!PythonTrust.versionOf(textOf(id)).equals(version)) {
      throw new ApiException(
          ErrorCode.STALE_VERSION,
          PythonCode.FILE + " was changed elsewhere, so it was left as it is.");
    }
  }

  private Path pathOf(String connector) {
    return disk.at(workspace.folder(connector), PythonCode.FILE);
  }

  private static Charset charsetOf(Path file) throws IOException {
    return Files.exists(file) ? TextFiles.charsetOf(Files.readAllBytes(file)) : UTF_8;
  }

  private static void requireSmall(long bytes) {
    if (bytes > MAX_MB << 20) {
      throw new ApiException(
          ErrorCode.TOO_LARGE, "%s may have at most %d MB.".formatted(PythonCode.FILE, MAX_MB));
    }
  }
}
