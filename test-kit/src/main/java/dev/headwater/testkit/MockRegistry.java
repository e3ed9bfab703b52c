package dev.headwater.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.testkit.MockApi.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A stand-in on loopback for Airbyte's connector registry, with the same paths and fields. */
public final class MockRegistry implements AutoCloseable {
  public static final String INDEX = "/files/registries/v0/oss_registry.json";

  private final MockApi api = new MockApi();
  private final Map<String, String> latest = new ConcurrentSkipListMap<>();

  public MockRegistry() {
    api.on(
        INDEX,
        call -> {
          String index =
              "{'destinations': [{'name': 'Attic'}], 'sources': [%s]}"
                  .formatted(String.join(", ", latest.values()));
          String etag = "\"" + index.hashCode() + "\"";
          return etag.equals(call.headers().get("If-None-Match"))
              ? Reply.status(304, "")
              : Reply.json(index).header("ETag", etag);
        });
  }

  public MockApi api() {
    return api;
  }

  public String url() {
    return api.url();
  }

  /**
   * Publishes a version, which becomes the latest.
   *
   * @param fields more of its metadata, as JSON members in single quotes
   * @param files what its archive holds. A manifest.yaml is also served by itself
   */
  public MockRegistry publish(
      String name, String version, String fields, Map<String, String> files) {
    String entry =
        "{'dockerRepository': 'airbyte/%s', 'dockerImageTag': '%s', %s}"
            .formatted(name, version, fields);
    latest.put(name, entry);
    serve(name, version, "metadata.yaml", Reply.json("{'data': " + entry + "}"));
    serve(name, version, "components.zip", new Reply(200, zip(files)));
    String manifest = files.get("manifest.yaml");
    return manifest == null
        ? this
        : serve(name, version, "manifest.yaml", Reply.status(200, manifest));
  }

  public MockRegistry serve(String name, String version, String file, Reply reply) {
    api.on("/files/metadata/airbyte/" + name + "/" + version + "/" + file, reply);
    return this;
  }

  public static byte[] zip(Map<String, String> files) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> file : new TreeMap<>(files).entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue().getBytes(UTF_8));
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  @Override
  public void close() {
    api.close();
  }
}
