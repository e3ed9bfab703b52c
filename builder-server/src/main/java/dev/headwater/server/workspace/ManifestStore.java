package dev.headwater.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.AtomicFiles;
import dev.headwater.document.TextFiles;
import dev.headwater.server.api.ApiError;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.api.WorkspaceApi.ManifestEdit;
import dev.headwater.server.api.WorkspaceApi.ManifestText;
import dev.headwater.server.api.WorkspaceApi.SavedManifest;
import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import okio.ByteString;

/** Reads and saves manifests' texts, each in the encoding that its file has. */
@Singleton
public record ManifestStore(Disk disk, Workspace workspace) {

  public ManifestText read(String name) {
    return describe(name, bytes(name));
  }

  /**
   * Saves unless another version is on disk. {@code replaced} first sees the text that is there.
   */
  SavedManifest save(String name, ManifestEdit edit, Consumer<String> replaced) {
    return disk.locked(
        () -> {
          byte[] current = bytes(name);
          byte[] bytes = encode(edit.text(), TextFiles.charsetOf(current));
          if (!Arrays.equals(current, bytes)) {
            ConnectionFiles.requireUnused(workspace, workspace.nameOf(name));
            replaced.accept(describe(name, current).text());
            // Read again, as late as can be: the lock does not hold back an editor.

            if (!version(name).equals(edit.baseVersion())) {
              throw new ApiException(
                  new ApiError(
                      ErrorCode.STALE_VERSION,
                      "The manifest was changed elsewhere, so this edit was not saved.",
                      null,
                      read(name)));
            }
            AtomicFiles.write(workspace.file(name).path(), bytes);
          }
          return new SavedManifest(versionOf(bytes));
        });
  }

  public ConnectorSummary create(String name, String text) {
    return workspace.create(name, Map.of(Workspace.MANIFEST, encode(text, UTF_8)));
  }

  String version(String name) {
    return versionOf(bytes(name));
  }

  private byte[] bytes(String name) {
    return disk.locked(() -> Files.readAllBytes(workspace.file(name).path()));
  }

  private ManifestText describe(String name, byte[] bytes) {
    return new ManifestText(
        decode(workspace.nameOf(name) + "/" + Workspace.MANIFEST, bytes), versionOf(bytes));
  }

  static String decode(String file, byte[] bytes) {
    try {
      return TextFiles.charsetOf(bytes).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException other) {
      throw ApiException.invalid(
          file
              + " is neither UTF-8 nor UTF-16, so saving it here would damage it. Convert it first.");
    }
  }

  static byte[] encode(String text, Charset charset) {
    if (!charset.newEncoder().canEncode(text)) {
      throw ApiException.invalid(
          "The text holds half of a character, which a file cannot store. Delete it and type it again.");
    }
    return text.getBytes(charset);
  }

  private static String versionOf(byte[] bytes) {
    return ByteString.of(bytes).sha256().substring(0, 16).hex();
  }
}
