package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.OpenApiSchemas.isSet;
import static dev.headwater.tools.draft.YamlObject.ofType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.secret.SecretNames;
import dev.headwater.tools.draft.YamlWriter.Commented;
import dev.headwater.tools.draft.plan.RecordSource;
import dev.headwater.tools.draft.probe.RecordSources;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Makes streams of the GET operations in an OpenAPI 3 file. */
public final class OpenApiImport {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]+)}");

  private final JsonNode document;
  private final OpenApiSchemas schemas;
  private final Map<String, Get> operations = new LinkedHashMap<>();

  private record Get(
      String path,
      String name,
      String summary,
      List<JsonNode> parameters,
      boolean linksToNext,
      JsonNode schema) {}

  /** A GET operation, and the name that its stream would get. */
  public record Endpoint(String path, String summary, String streamName, boolean listsRecords) {}

  /** A manifest's text, and what was guessed or left out. */
  public record GeneratedManifest(String text, List<String> notes) {}

  /** Reads the text of a file in YAML or JSON. */
  public OpenApiImport(String text) {
    Node parsed = Documents.parse(text.replaceFirst("^\uFEFF", ""), "openapi.yaml");
    document = new ObjectMapper().valueToTree(Values.objectOrEmpty(parsed.value()));
    if (!document.path("openapi").asText().startsWith("3")) {
      throw Failure.config(
          null,
          document.has("swagger")
              ? "This is Swagger 2. Convert it to OpenAPI 3 first."
              : "This is not an OpenAPI 3 file: it has no \"openapi: 3.x\".");
    }
    schemas = new OpenApiSchemas(document);
    document.path("paths").forEachEntry((path, item) -> addOperation(path, schemas.resolve(item)));
  }

  public List<Endpoint> endpoints() {
    List<Endpoint> endpoints = new ArrayList<>();
    for (Get get : operations.values()) {
      RecordSource place =
          RecordSources.in(schemas.example(get.schema()), get.name()).get(0).source();
      endpoints.add(new Endpoint(get.path(), get.summary(), get.name(), place.isList()));
    }
    return endpoints;
  }

  public GeneratedManifest generate(List<String> paths, @Nullable String baseUrl) {
    if (paths.isEmpty()) {
      throw Failure.config(null, "Pick at least one endpoint.");
    }
    String base = baseUrl == null || baseUrl.isBlank() ? server() : baseUrl.strip();
    if (base != null && HttpUrl.parse(base) == null) {
      throw Failure.config(null, "The base URL must start with http:// or https://.");
    }
    List<String> notes = new ArrayList<>();
    ManifestDraft manifest = new ManifestDraft(title());
    manifest.requester.put(
        "url_base",
        base == null ? manifest.input("base_url", false, null) : YamlWriter.literal(base));
    Map<String, StreamDraft> streams = new LinkedHashMap<>();
    // A parent's path has fewer placeholders than its children's.
    Comparator<String> parentsFirst = Comparator.comparingLong(OpenApiImport::placeholdersIn);
    for (String path : paths.stream().distinct().sorted(parentsFirst).toList()) {
      Get get = operations.get(path);
      if (get == null) {
        throw Failure.config(null, "The file has no GET operation at " + path + ".");
      }
      streams.put(path, describe(get, manifest, streams, notes));
    }
    authentication(base, notes).effect().accept(manifest, streams.values().iterator().next());
    for (String reference : schemas.skipped()) {
      notes.add("The reference " + reference + " is not in this file, and was not loaded.");
    }
    return new GeneratedManifest(manifest.text(), notes);
  }

  private void addOperation(String path, JsonNode item) {
    JsonNode operation = item.path("get");
    if (!operation.isObject()) {
      return;
    }
    List<JsonNode> parameters = new ArrayList<>();
    for (JsonNode owner : List.of(item, operation)) {
      owner.path("parameters").forEach(parameter -> parameters.add(schemas.resolve(parameter)));
    }
    JsonNode response = schemas.resolve(firstUnder(operation.path("responses"), "2.."));
    JsonNode schema = firstUnder(response.path("content"), ".*json.*|\\*/\\*").path("schema");
    boolean linked = isSet(firstUnder(response.path("headers"), "(?i)link"));
    String words =
        PLACEHOLDER.matcher(path).replaceAll("").replaceAll("^(/api|/v[0-9.]+)+/|\\.json$", "");
    String stem =
        ManifestDraft.identifier(words, "records") + (path.endsWith("}") ? "_details" : "");
    Set<String> taken = operations.values().stream().map(Get::name).collect(Collectors.toSet());
    String name = stem;
    for (int number = 2; taken.contains(name); number++) {
      name = stem + "_" + number;
    }
    String summary = operation.path("summary").asText("");
    operations.put(path, new Get(path, name, summary, parameters, linked, schema));
  }

  private StreamDraft describe(
      Get get, ManifestDraft manifest, Map<String, StreamDraft> earlier, List<String> notes) {
    StreamDraft stream = manifest.addStream(get.name());
    stream.requester.put("path", pathOf(get, manifest, stream, earlier));
    Map<String, String> query = new LinkedHashMap<>();
    for (JsonNode parameter : get.parameters()) {
      if (parameter.path("in").asText().equals("query")) {
        query.put(parameter.path("name").asText(), usualValue(parameter.path("schema")));
      }
    }
    Object example = schemas.example(get.schema());
    StreamProposals.Applied applied =
        StreamProposals.described(example, get.linksToNext(), get.name(), query)
            .apply(Choices.NONE, manifest, stream);
    RecordSource place = applied.plan().records();
    ProposedConnector.Proposal paginator = applied.questions().get(1).proposals().get(0);
    stream.schema =
        schemas.recordSchema(get.schema(), place.path().stream().map(String::valueOf).toList());
    addRequired(get, manifest, stream);
    if (!isSet(get.schema())) {
      notes.add(
          get.name()
              + ": the file does not describe a JSON response. Set the record path after a test read.");
    } else if (place.isList()) {
      notes.add(get.name() + ": " + paginator.label() + ". " + paginator.evidence());
    }
    return stream;
  }

  private String usualValue(JsonNode schema) {
    JsonNode given = schemas.resolve(schema).path("default");
    Object usual =
        !isSet(given) ? schemas.example(schema) : given.isTextual() ? given.asText() : given;
    // The example's single record proves no page size.
    return usual == null || usual.toString().equals("1") ? "" : usual.toString();
  }

  private static void addRequired(Get get, ManifestDraft manifest, StreamDraft stream) {
    for (JsonNode parameter : get.parameters()) {
      String name = parameter.path("name").asText();
      String place = parameter.path("in").asText();
      if (parameter.path("required").booleanValue()
          && place.matches("query|header")
          && !stream.takenOver.contains(name)) {
        String input = manifest.input(name, SecretNames.mayBeSecretInRequest(name), null);
        (place.equals("query") ? stream.query : stream.headers)
            .put(YamlWriter.literal(name), input);
      }
    }
  }

  /**
   * The path's one placeholder comes from the picked stream that lists it, and otherwise from an
   * input.
   */
  private static String pathOf(
      Get get, ManifestDraft manifest, StreamDraft stream, Map<String, StreamDraft> earlier) {
    int first = get.path().indexOf("/{");
    StreamDraft parent =
        first < 0 || placeholdersIn(get.path()) > 1
            ? null
            : earlier.get(get.path().substring(0, first));
    Matcher placeholder = PLACEHOLDER.matcher(get.path());
    if (parent == null || parent.primaryKey.isEmpty() || !placeholder.find()) {
      return placeholder.replaceAll(name -> manifest.input(name.group(1), false, null));
    }
    String field = ManifestDraft.identifier(placeholder.group(1), "parent_id");
    int position = List.copyOf(earlier.values()).indexOf(parent);
    YamlObject config =
        ofType("ParentStreamConfig")
            .with("stream", YamlObject.referenceTo("streams/" + position))
            .with("parent_key", parent.primaryKey.get(0))
            .with("partition_field", field);
    stream.router =
        new Commented(
            "One request for each record of " + parent.name + ".",
            ofType("SubstreamPartitionRouter").with("parent_stream_configs", List.of(config)));
    return placeholder.replaceAll("{{ stream_partition['" + field + "'] }}");
  }

  private static long placeholdersIn(String path) {
    return PLACEHOLDER.matcher(path).results().count();
  }

  private Candidate authentication(@Nullable String base, List<String> notes) {
    JsonNode schemes = document.at("/components/securitySchemes");
    Set<String> names = new LinkedHashSet<>();
    document.at("/security/0").fieldNames().forEachRemaining(names::add);
    schemes.fieldNames().forEachRemaining(names::add);
    for (String name : names) {
      JsonNode scheme = schemas.resolve(schemes.path(name));
      String type = scheme.path("type").asText();
      String place = scheme.path("in").asText();
      boolean forUser = scheme.path("flows").has("authorizationCode");
      JsonNode flow =
          scheme.path("flows").path(forUser ? "authorizationCode" : "clientCredentials");
      String tokenUrl = flow.path("tokenUrl").textValue();
      if (type.equals("http")) {
        return scheme.path("scheme").asText().equalsIgnoreCase("basic")
            ? Authentications.basic(null, null, "")
            : Authentications.bearer(null, "");
      } else if (type.equals("apiKey") && !place.equals("cookie")) {
        return Authentications.apiKey(
            place.equals("header"), scheme.path("name").asText(), "", null, "");
      } else if (tokenUrl != null) {
        String consentPage = flow.path("authorizationUrl").textValue();
        if (consentPage != null) {
          notes.add("To authorize, use the consent page " + consentPage + ".");
        }
        HttpUrl absolute = base == null ? null : HttpUrl.get(base).resolve(tokenUrl);
        return Authentications.oauth(Objects.toString(absolute, tokenUrl), forUser, "");
      }
      notes.add(
          "The security scheme "
              + name
              + " has no counterpart here. Set the authentication in the editor.");
    }
    return Candidate.none("", "");
  }

  public String title() {
    return document.at("/info/title").asText("An API");
  }

  /** The first server, if that is an absolute URL. */
  public @Nullable String server() {
    JsonNode server = document.at("/servers/0");
    JsonNode variables = server.path("variables");
    String url =
        PLACEHOLDER
            .matcher(server.path("url").asText())
            .replaceAll(
                name ->
                    Matcher.quoteReplacement(
                        variables.path(name.group(1)).path("default").asText("")));
    return HttpUrl.parse(url) == null ? null : url;
  }

  private static JsonNode firstUnder(JsonNode object, String keyPattern) {
    return object
        .propertyStream()
        .filter(entry -> entry.getKey().matches(keyPattern))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(MissingNode.getInstance());
  }
}
