package dev.headwater.tools.draft.openapi;

import dev.headwater.failure.Failure;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.Paths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A Swagger 2 or OpenAPI 3 description, whose GET operations can become streams. */
public final class OpenApiImport {
  private static final int MAX_LISTED_REFERENCES = 5;

  /** A GET operation, and the name of its stream, which is numbered if two picked ones share it. */
  public record Endpoint(String path, String summary, String streamName, boolean listsRecords) {}

  /**
   * What to make a draft of.
   *
   * @param baseUrl in place of the description's first server
   * @param authentication the id of one that the draft offers. By default the one that the test
   *     values fit, or else the likeliest
   * @param values the test values. A parameter that has one is never taken from a parent
   */
  public record Selection(
      List<String> paths,
      @Nullable String baseUrl,
      @Nullable String authentication,
      Map<String, @Nullable Object> values) {
    /** Leaves the credentials out. */
    @Override
    public String toString() {
      return paths.toString();
    }
  }

  private record Entry(ApiPath path, PathItem item) {}

  private final OpenApiParser.Parsed parsed;
  private final Servers servers;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Set<String> skippedPaths;

  OpenApiImport(String text, String file, @Nullable HttpUrl location) {
    parsed = OpenApiParser.parse(text, file);
    OpenAPI api = parsed.api();
    servers = new Servers(Objects.requireNonNullElse(api.getServers(), List.of()), location);
    References references = new References(parsed);

    Objects.requireNonNullElseGet(api.getPaths(), Paths::new)
        .forEach(
            (written, given) -> {
              PathItem item = references.pathItem(given);
              if (item != null && item.getGet() != null) {
                entries.put(written, new Entry(new ApiPath(written), item));
              }
            });
    skippedPaths = references.skipped();
    if (entries.isEmpty()) {
      throw Failure.config(
          null,
          skippedPaths.isEmpty()
              ? "The description has no GET operation."
              : "The description keeps its operations in other files, such as %s, which are not loaded. Bundle it into one file."
                  .formatted(skippedPaths.iterator().next()));
    }
  }

  /** Reads a text in YAML or JSON. The file's name is for error messages. */
  public static OpenApiImport parse(String text, String file) {
    return new OpenApiImport(text, file, null);
  }

  public String title() {
    String title =
        parsed.api().getInfo() == null ? "" : Words.firstLine(parsed.api().getInfo().getTitle());
    return title.isEmpty() ? "An API" : title;
  }

  /** The first server, if its whole address is known. */
  public @Nullable String server() {
    return servers.first();
  }

  public List<Endpoint> endpoints() {
    References references = new References(parsed);
    return entries.values().stream()
        .map(
            entry ->
                new Endpoint(
                    entry.path().text(),
                    Words.firstLine(entry.item().getGet().getSummary()),
                    entry.path().streamName(),
                    GetOperation.of(
                            entry.path(), entry.path().streamName(), entry.item(), references)
                        .recordSource()
                        .isList()))
        .toList();
  }

  /** Without probes, no request is sent. */
  public OpenApiDraft draft(Selection selection, @Nullable EndpointProbes probes) {
    References references = new References(parsed);
    List<GetOperation> picked = pick(selection.paths(), references);
    String base = servers.base(selection.baseUrl());
    Security security =
        new Security(
            parsed.api().getSecurity(),
            picked,
            references,
            selection.authentication(),
            choice ->
                new SchemeCredentials(choice, new Inputs(selection.values()), base).haveValues());
    Inputs inputs = new Inputs(selection.values());
    ParentLinks links = new ParentLinks(picked, inputs);
    RequestPlanner planner = new RequestPlanner(inputs);
    DraftBuilder builder = new DraftBuilder(title(), selection.values(), probes);
    Set<String> notes = new LinkedHashSet<>();
    for (GetOperation operation : links.parentsFirst(picked)) {
      SecurityChoice choice = security.of(operation);
      SchemeCredentials credentials = new SchemeCredentials(choice, inputs, base);
      notes.addAll(credentials.notes());
      builder.add(
          planner.plan(
              operation,
              servers.baseOf(operation, base),
              choice,
              credentials,
              links.of(operation)));
    }
    if (security.isUndescribed() && security.preferred().schemes().isEmpty()) {
      notes.add("The description has no security scheme. If the API wants a credential, add it.");
    }
    notes.addAll(notesOnSkipped(references));
    return builder.build(security, List.copyOf(notes));
  }

  private List<GetOperation> pick(List<String> paths, References references) {
    if (paths.isEmpty()) {
      throw Failure.config(null, "Pick at least one endpoint.");
    }
    List<GetOperation> picked = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (String path : new LinkedHashSet<>(paths)) {
      Entry entry = entries.get(path);
      if (entry == null) {
        throw Failure.config(
            null, "The file has no GET operation at " + path + "." + hintFor(path));
      }
      String name = Words.unused(entry.path().streamName(), names::contains);
      names.add(name);
      picked.add(GetOperation.of(entry.path(), name, entry.item(), references));
    }
    return picked;
  }

  /** Users leave out a prefix or add one, and name placeholders their own way. */
  private String hintFor(String path) {
    String wanted = new ApiPath(path.startsWith("/") ? path : "/" + path).outline();
    return entries.values().stream()
        .map(Entry::path)
        .filter(other -> !other.outline().isEmpty())
        .filter(other -> other.outline().endsWith(wanted) || wanted.endsWith(other.outline()))
        .min(Comparator.comparing(other -> Math.abs(other.outline().length() - wanted.length())))
        .map(other -> " Did you mean " + other.text() + "?")
        .orElse("");
  }

  private List<String> notesOnSkipped(References references) {
    Set<String> skipped = new LinkedHashSet<>(skippedPaths);
    skipped.addAll(references.skipped());
    List<String> notes = new ArrayList<>();
    skipped.stream()
        .limit(MAX_LISTED_REFERENCES)
        .forEach(
            reference ->
                notes.add(
                    "The reference " + reference + " is not in this file, and was not loaded."));
    if (skipped.size() > notes.size()) {
      notes.add("The same holds for " + (skipped.size() - notes.size()) + " more.");
    }
    return notes;
  }
}
