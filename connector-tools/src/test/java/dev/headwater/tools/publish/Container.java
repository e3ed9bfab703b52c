package dev.headwater.tools.publish;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.headwater.tools.testing.Invocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/**
 * An image, pulled with skopeo, unpacked with umoci and run with runc, as Airbyte's platform would.
 */
record Container(Path folder) {
  static final ObjectMapper JSON = new ObjectMapper();

  private static final long MEMORY_LIMIT = 512 << 20;

  /** Takes the image as skopeo names it. */
  static Container unpack(String image, Path parent) throws Exception {
    Path folder = Files.createTempDirectory(parent, "container");
    String layout = folder.resolve("layout") + ":image";
    Host.output(
        "skopeo",
        "--insecure-policy",
        "copy",
        "--src-tls-verify=false",
        "--src-creds=" + DockerRegistry.USER + ":" + DockerRegistry.PASSWORD,
        image,
        "oci:" + layout);
    Host.output("umoci", "unpack", "--image", layout, folder.resolve("bundle"));
    return new Container(folder);
  }

  /** Makes every folder of the image read-only from now on, /tmp included. */
  Container readOnly() throws Exception {
    Path file = folder.resolve("bundle/config.json");
    JsonNode config = JSON.readTree(file.toFile());
    config.withObject("/root").put("readonly", true);
    JSON.writeValue(file.toFile(), config);
    return this;
  }

  Path file(String path) {
    return folder.resolve("bundle/rootfs" + path);
  }

  /** The platform's own script starts the connector like this, from /source. */
  Invocation connector(String arguments) throws Exception {
    return shell(
        "export JAVA_OPTS=-XX:+ExitOnOutOfMemoryError\n"
            + "(eval \"$AIRBYTE_ENTRYPOINT %s\") &\n".formatted(arguments)
            + "wait $!; echo $? > next; sleep 0; mv next exit; read -r status < exit; exit $status");
  }

  /** Runs as the image's own user, under a memory limit and on the host's loopback. */
  Invocation shell(String script) throws Exception {
    Path file = folder.resolve("bundle/config.json");
    JsonNode config = JSON.readTree(file.toFile());
    ObjectNode process = config.withObject("/process").put("terminal", false).put("cwd", "/source");
    process.putArray("args").add("sh").add("-c").add(script);
    config.withObject("/linux/resources/memory").put("limit", MEMORY_LIMIT);
    ArrayNode namespaces = config.withArray("/linux/namespaces");
    namespaces.removeIf(space -> space.get("type").asText().equals("network"));
    JSON.writeValue(file.toFile(), config);
    return Host.run(
        Map.of(),
        "runc",
        "--root",
        folder.resolve("state"),
        "run",
        "--bundle",
        file.getParent(),
        UUID.randomUUID());
  }
}
