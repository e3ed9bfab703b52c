package dev.headwater.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.headwater.document.Documents;
import dev.headwater.inspect.Manifests;
import dev.headwater.tools.demo.DemoShop;
import dev.headwater.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManifestsFitSchemaTest {
  static List<Path> manifests() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("../manifests"))) {
      return folders.map(folder -> folder.resolve("manifest.yaml")).filter(Files::exists).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("manifests")
  void fitsTheSchema(Path manifest) throws IOException {
    assertThat(violations(Files.readString(manifest))).isEmpty();
  }

  @Test
  void aMistakeBehindAReferenceIsFound() throws IOException {
    String broken = DemoShop.manifestText().replace("BearerAuthenticator", "Bearer");

    assertThat(violations(broken)).isNotEmpty();
  }

  private static List<?> violations(String manifest) throws IOException {
    Object resolved = Manifests.resolve(Documents.parse(manifest, "manifest.yaml")).value();
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
        .getSchema(Files.readString(Path.of("../schemas/manifest.schema.json")), InputFormat.JSON)
        .validate(Json.print(resolved), InputFormat.JSON);
  }
}
