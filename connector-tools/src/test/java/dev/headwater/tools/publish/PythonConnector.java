package dev.headwater.tools.publish;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A connector with one Python class, which uses the libraries that need files of the system. */
final class PythonConnector {
  static final String MANIFEST =
      """
      streams:
        - name: notes
          retriever:
            requester: {url: "{{ config.url }}/notes"}
            record_selector: {extractor: {field_path: []}}
          schema_loader:
            type: InlineSchemaLoader
            schema: {properties: {text: {type: string}}}
          transformations:
            - type: CustomTransformation
              class_name: source_declarative_manifest.components.Describe
      """;

  static final String COMPONENTS =
      """
      import lzma, os, sqlite3, ssl, sys, zoneinfo
      import pandas
      from airbyte_cdk.sources.declarative.transformations import RecordTransformation

      class Describe(RecordTransformation):
          def transform(self, record, **others):
              packed = lzma.compress(record["text"].upper().encode())
              record["text"] = lzma.decompress(packed).decode()
              record["sum"] = int(pandas.Series([1, 2]).sum())
              record["sql"] = sqlite3.connect(":memory:").execute("select 4").fetchone()[0]
              record["zone"] = zoneinfo.ZoneInfo("Europe/Paris").key
              record["user"] = f"{os.getuid()}:{os.getgid()}"
              record["home"] = sys.prefix
      """;

  private PythonConnector() {}

  /** Returns the manifest. */
  static Path write(Path folder, String manifest, String components) throws IOException {
    Files.writeString(folder.resolve("components.py"), components);
    return Files.writeString(folder.resolve("manifest.yaml"), manifest);
  }
}
