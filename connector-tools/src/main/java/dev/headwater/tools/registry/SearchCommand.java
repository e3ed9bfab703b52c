package dev.headwater.tools.registry;

import static java.util.Objects.requireNonNull;

import dev.headwater.cli.TerminalText;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "search", description = "List the connectors whose name holds these words.")
final class SearchCommand implements Callable<Integer> {
  enum Format {
    text,
    json
  }

  @ParentCommand private @Nullable ConnectorsCommand parent;

  @Parameters(paramLabel = "WORD", description = "Without any, all connectors are listed.")
  private List<String> words = List.of();

  @Option(
      names = "--registry",
      paramLabel = "URL|FOLDER",
      description = ConnectorsCommand.REGISTRY_HELP + "Airbyte's public registry.")
  private String registry = Registry.PUBLIC;

  @Option(names = "--refresh", description = "Ask the registry even if the cached list is recent.")
  private boolean refresh;

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
  private Format format = Format.text;

  @Override
  public Integer call() {
    ConnectorsCommand terminal = requireNonNull(parent);
    return terminal.reporting(() -> search(terminal));
  }

  private int search(ConnectorsCommand terminal) {
    Listing listing = terminal.registry(registry).list(refresh);
    if (listing.offline() != null) {
      terminal.warn(
          "warning: %s. This is the list of %s."
              .formatted(listing.offline(), listing.readAt().truncatedTo(ChronoUnit.SECONDS)));
    }
    String query = String.join(" ", words);
    List<ListedConnector> found = listing.search(query);
    if (format == Format.json) {
      Map<String, @Nullable Object> report = Values.objectOf("version", 1L);
      report.put("connectors", found.stream().map(SearchCommand::toJson).toList());
      terminal.print(Json.print(report));
    } else if (found.isEmpty()) {
      String hint = listing.hintFor(query);
      terminal.print("No connector matches \"" + query + "\"" + (hint.isEmpty() ? "." : hint));
    } else {
      table(found).forEach(terminal::print);
    }
    return 0;
  }

  private static List<String> table(List<ListedConnector> found) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("NAME", "TITLE", "VERSION", "LICENCE", "SUPPORT", ""));
    for (ListedConnector connector : found) {
      rows.add(
          List.of(
              connector.name(),
              connector.title(),
              connector.version(),
              connector.license(),
              connector.support(),
              connector.manifest() ? "" : "no manifest, so it cannot be added"));
    }
    return TerminalText.table(rows, Set.of());
  }

  private static Map<String, @Nullable Object> toJson(ListedConnector connector) {
    Map<String, @Nullable Object> item = Values.objectOf("name", connector.name());
    item.put("title", connector.title());
    item.put("version", connector.version());
    item.put("license", connector.license());
    item.put("support", connector.support());
    item.put("manifest", connector.manifest());
    item.put("documentation", connector.documentation());
    return item;
  }
}
