package dev.headwater.tools.lint;

import dev.headwater.failure.Location;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.Nodes;
import dev.headwater.inspect.TemplateNode;
import dev.headwater.time.IsoDuration;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds what runs here, but makes Airbyte's runtime fail. */
record RefusalCheck(Inspection manifest, SourceMap source, Findings findings) {
  /**
   * The fields in which Airbyte's runtime assumes the same type as Headwater, if none is written.
   */
  private static final Set<String> TYPE_IS_OPTIONAL =
      Set.of(
          "DeclarativeSource.check",
          "DeclarativeSource.spec",
          "DeclarativeSource.streams",
          "DeclarativeStream.retriever",
          "DeclarativeStream.schema_loader",
          "SimpleRetriever.requester",
          "SimpleRetriever.record_selector",
          "SimpleRetriever.paginator",
          "HttpRequester.error_handler",
          "CompositeErrorHandler.error_handlers",
          "DefaultErrorHandler.response_filters",
          "RecordSelector.extractor",
          "RecordSelector.record_filter",
          "DpathExtractor.record_expander",
          "DefaultPaginator.page_size_option",
          "AddFields.fields",
          "DatetimeBasedCursor.start_datetime",
          "DatetimeBasedCursor.end_datetime",
          "DatetimeBasedCursor.start_time_option",
          "DatetimeBasedCursor.end_time_option",
          "SubstreamPartitionRouter.parent_stream_configs",
          "ParentStreamConfig.stream",
          "ParentStreamConfig.request_option",
          "ListPartitionRouter.request_option",
          "DynamicDeclarativeStream.stream_template",
          "DynamicSchemaLoader.retriever",
          "HttpComponentsResolver.retriever",
          "HttpComponentsResolver.components_mapping",
          "ConfigComponentsResolver.stream_config",
          "ConfigComponentsResolver.components_mapping");

  /** The components whose type Airbyte's schema does not require. */
  private static final Set<String> UNTYPED =
      Set.of(
          "AsyncJobStatusMap",
          "ComplexFieldType",
          "ConcurrencyLevel",
          "ConfigNormalizationRules",
          "HttpRequestRegexMatcher",
          "LegacyToPerPartitionStateMigration",
          "Rate",
          "SchemaTypeIdentifier",
          "StreamGroup",
          "TypesMap");

  /** Headwater's own fields that a read cannot ignore without harm. */
  private static final Set<String> CHANGE_THE_RECORDS =
      Set.of("timezone", "stop_condition", "skip_rows", "column_names");

  private static final Pattern LIKE_A_SCHEME =
      Pattern.compile("(?s)/*(?!https?:)[A-Za-z][A-Za-z0-9+.-]*:.*");
  private static final Pattern TIMESTAMP_OF_NOW =
      Pattern.compile("(?<![.\\w])timestamp\\(\\s*now_utc\\(\\)\\s*\\)");

  // A call whose key is followed by anything but the one hash that Airbyte's runtime has.
  private static final Pattern HMAC_WITH_CHOICES =
      Pattern.compile(
          "\\|\\s*hmac\\((?:'[^']*'|\"[^\"]*\"|\\([^()]*\\)|[^(),'\"])*+,"
              + "(?!\\s*(hash_type\\s*=\\s*)?['\"]sha256['\"]\\s*\\))");

  void run() {
    for (String field : List.of("version", "check")) {
      if (manifest.root().get(field) == null) {
        refuse(manifest.root().location(), "Airbyte's runtime needs \"" + field + "\"; add it");
      }
    }
    for (ComponentNode component : manifest.components()) {
      checkExtensions(component);
      checkType(component);
      checkComponent(component);
      for (TemplateNode template : component.templates()) {
        if (HMAC_WITH_CHOICES.matcher(template.source()).find()) {
          findings.add(
              Rule.PORTABLE_EXTENSION,
              template.location(),
              "hmac with a choice of hash or encoding is Headwater's own");
        }
        if (TIMESTAMP_OF_NOW.matcher(template.source()).find()) {
          refuse(
              template.location(),
              "Airbyte's timestamp() takes no datetime; write now_utc().timestamp()");
        }
      }
    }
  }

  private void checkExtensions(ComponentNode component) {
    if (component.isExtension()) {
      findings.add(
          Rule.PORTABLE_EXTENSION, component.location(), component.type() + " is Headwater's own");
    }
    for (String field : component.extensionFieldNames()) {
      if (component.get(field) == null) {
        continue;
      }
      String own = "\"" + field + "\" is Headwater's own";
      if (CHANGE_THE_RECORDS.contains(field)) {
        findings.add(
            Rule.PORTABLE_DATA_LOSS,
            component.locationOf(field),
            own + ", so Airbyte's runtime may read other records; do without it");
      } else {
        findings.add(Rule.PORTABLE_IGNORED, component.locationOf(field), own);
      }
    }
  }

  private void checkType(ComponentNode component) {
    ComponentNode parent = component.parent();
    if (!component.type().isEmpty()
        && component.node().get("type") == null
        && !UNTYPED.contains(component.type())
        && parent != null
        && !TYPE_IS_OPTIONAL.contains(parent.type() + "." + component.field())) {
      String first = Nodes.entriesOf(component.node()).keySet().stream().findFirst().orElse("");
      findings.add(
          Rule.PORTABLE_REFUSED,
          component.location(),
          "Airbyte's runtime assumes no type here; add type: " + component.type(),
          component.node().location().equals(source.locate(component.node(), first))
              ? source.addBeside(component.node(), first, "type", component.type())
              : null);
    }
  }

  private void checkComponent(ComponentNode component) {
    switch (component.type()) {
      case "HttpRequester" -> {
        if (LIKE_A_SCHEME.matcher(component.text("path")).matches()) {
          refuse(
              component.locationOf("path"),
              "Airbyte's runtime takes a path with a colon in its first segment for a URL; start it with ./");
        }
      }
      case "DeclarativeStream" ->
          component.items("primary_key").stream()
              .filter(path -> path.children().size() > 1)
              .forEach(
                  path ->
                      refuse(
                          path.location(),
                          "Airbyte's runtime has no nested keys; copy the field to the top level with AddFields"));
      case "SessionTokenAuthenticator" -> {
        IsoDuration lifetime = component.duration("expiration_duration");
        if (lifetime != null && lifetime.totalMonths() != 0) {
          refuse(
              component.locationOf("expiration_duration"),
              "Airbyte's runtime cannot add months to its clock; write the duration in days");
        }
        if (component.field().equals("authenticators")) {
          refuse(
              component.location(),
              "Airbyte's runtime refuses a session token inside a SelectiveAuthenticator; make it the only authenticator");
        }
      }
      case "PredicateValidator" ->
          refuse(
              component.location(),
              "Airbyte's runtime cannot run a PredicateValidator; use a DpathValidator");
      default -> {}
    }
  }

  private void refuse(Location location, String detail) {
    findings.add(Rule.PORTABLE_REFUSED, location, detail);
  }
}
