package dev.headwater.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.AtomicFiles;
import dev.headwater.failure.Failure;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.api.WorkspaceApi.DemoInfo;
import dev.headwater.tools.demo.DemoShop;
import dev.headwater.value.NestedValues;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The demo shop, which runs inside the server, and the test values that point at it. */
@Singleton
public final class DemoConnector {
  private static final String NAME = "demo-shop";
  private static final String ADDRESSES = "demo-addresses";
  private static final Pattern ADDRESS = Pattern.compile("http://127\\.0\\.0\\.1:([0-9]{1,5})");

  private final ManifestStore manifests;
  private final Environments environments;
  private final DemoShop shop;
  // All are kept, since a connector in the trash may still name an early one.
  private final List<String> addresses;

  DemoConnector(Disk disk, ManifestStore manifests, Environments environments) throws IOException {
    this.manifests = manifests;
    this.environments = environments;
    Path file = disk.own(ADDRESSES);
    addresses = new ArrayList<>(Files.exists(file) ? Files.readAllLines(file) : List.of());
    shop = open(addresses.isEmpty() ? "" : addresses.get(0));
    addresses.remove(shop.url());
    addresses.add(0, shop.url());
    AtomicFiles.write(file, String.join("\n", addresses).getBytes(UTF_8));
  }

  void start(@Observes StartupEvent unused, Workspace workspace, Trash trash) {
    if (workspace.connectors().isEmpty() && trash.list().isEmpty()) {
      try {
        create(workspace.freeName(NAME));
      } catch (ApiException refused) {
        Logger.getLogger(DemoConnector.class)
            .warnf("The demo shop was not added: %s", refused.getMessage());
      }
    }
    workspace.connectors().forEach(connector -> repoint(connector.name()));
  }

  @PreDestroy
  void stop() {
    shop.close();
  }

  public DemoInfo info() {
    return new DemoInfo(
        shop.url(),
        shop.token(),
        "curl '%s/v1/orders?limit=50&updated_since=2020-01-01T00:00:00Z' -H 'Authorization: Bearer %s'"
            .formatted(shop.url(), shop.token()));
  }

  public ConnectorSummary create(String name) {
    ConnectorSummary created = manifests.create(name, DemoShop.manifestText());
    environments.store(
        name,
        Environments.DEFAULT,
        NestedValues.flatten(new LinkedHashMap<>(shop.config())),
        Set.of());
    return created;
  }

  /** Updates the test values that name an address which the shop had earlier. */
  void repoint(String connector) {
    try {
      repointEnvironments(connector);
    } catch (Failure | ApiException broken) {
      Logger.getLogger(DemoConnector.class)
          .warnf("The test values of %s cannot be used: %s", connector, broken.getMessage());
    }
  }

  private void repointEnvironments(String connector) {
    for (String name : environments.list().of(connector).names()) {
      Map<List<String>, @Nullable Object> moved = new LinkedHashMap<>();
      NestedValues.flatten(environments.readOrEmpty(connector, name))
          .forEach(
              (path, value) -> {
                Matcher address = ADDRESS.matcher(String.valueOf(value));
                if (address.lookingAt() && addresses.indexOf(address.group()) > 0) {
                  moved.put(path, address.replaceFirst(shop.url()));
                }
              });
      if (!moved.isEmpty()) {
        environments.store(connector, name, moved, Set.of());
      }
    }
  }

  private static DemoShop open(String lastAddress) {
    Matcher address = ADDRESS.matcher(lastAddress);
    try {
      return DemoShop.start(address.matches() ? Integer.parseInt(address.group(1)) : 0);
    } catch (Failure taken) {
      return DemoShop.start(0);
    }
  }
}
