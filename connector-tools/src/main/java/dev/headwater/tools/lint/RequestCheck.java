package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.StreamNode;
import dev.headwater.inspect.TemplateLanguage;
import dev.headwater.inspect.TemplateNode;
import dev.headwater.inspect.VariableUse;
import dev.headwater.value.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds values that do not reach the API as the manifest writes them. */
record RequestCheck(Inspection manifest, Findings findings) {
  private static final Set<String> JSON_BODIES =
      Set.of("RequestBodyJsonObject", "RequestBodyGraphQL");
  private static final Pattern POSITION = Pattern.compile("page(_number)?|offset|skip");
  private static final Map<String, String> FIELDS_BY_PLACE =
      Map.of(
          "request_parameter", "request_parameters",
          "header", "request_headers",
          "body_json", "request_body_json",
          "body_data", "request_body_data");

  /** Where a RequestOption puts its value. */
  private record OptionTarget(String place, List<String> keys) {}

  void run() {
    for (ComponentNode component : manifest.components()) {
      for (TemplateNode template : component.templates()) {
        if (template.field().equals("request_body_json")
            || JSON_BODIES.contains(component.type())) {
          checkConstant(template);
        }
      }
    }
    manifest.streams().forEach(this::checkPageToken);
  }

  /** Whoever quotes a list, an object, a size or a position means what it spells. */
  private void checkConstant(TemplateNode template) {
    if (!(template.node().value() instanceof String written)
        || !template.isPlainText()
        || Requests.isPageSize(template.key())
        || Spelling.matches(POSITION, template.key())) {
      return;
    }
    Object sent = TemplateLanguage.literal(written);
    if (sent == null || sent instanceof Number || sent instanceof Boolean) {
      String outcome = sent == null ? "is read as null" : "is sent as " + Json.print(sent);
      findings.add(
          Rule.RETYPED_CONSTANT,
          template.location(),
          "\"%s\" %s, not as text".formatted(written.strip(), outcome));
    }
  }

  private void checkPageToken(StreamNode stream) {
    ComponentNode retriever = stream.retriever();
    ComponentNode cursor = stream.cursor();
    OptionTarget token =
        targetOf(stream.component().child("retriever", "paginator", "page_token_option"));
    // A feed pages by the very token that it resumes from, and the engine lets the newer one win.
    if (retriever == null || cursor == null || token == null || cursor.is("TokenCursor")) {
      return;
    }
    if (!retriever.isTrue("ignore_stream_slicer_parameters_on_paginated_requests")) {
      cursor.children().stream()
          .filter(option -> token.equals(targetOf(option)))
          .forEach(option -> reportShared(option.locationOf("field_name"), token));
    }
    ComponentNode requester = retriever.child("requester");
    for (TemplateNode template :
        requester == null ? List.<TemplateNode>of() : requester.templates()) {
      if (template.reads().stream().anyMatch(VariableUse::isOfSlice)
          && !template.reads("next_page_token")
          && fills(template, Objects.requireNonNull(requester), token)) {
        reportShared(template.location(), token);
      }
    }
  }

  private static boolean fills(
      TemplateNode template, ComponentNode requester, OptionTarget target) {
    if (Set.of("url", "path").contains(template.field())) {
      String pair = "(?s).*[?&]" + Pattern.quote(target.keys().get(0)) + "=.*";
      return target.place().equals("request_parameter") && template.source().matches(pair);
    }
    Node node = requester.get(FIELDS_BY_PLACE.getOrDefault(target.place(), ""));
    for (String key : target.keys()) {
      node = node == null ? null : node.get(key);
    }
    return template.node().equals(node);
  }

  /** Null for what is no RequestOption, and for a name that the config decides. */
  private @Nullable OptionTarget targetOf(@Nullable ComponentNode option) {
    if (option == null || !option.is("RequestOption")) {
      return null;
    }
    List<String> path = option.texts("field_path");
    String name = option.constant("field_name", "");
    if (path.isEmpty() && (name == null || name.isEmpty())) {
      return null;
    }
    return new OptionTarget(option.text("inject_into"), path.isEmpty() ? List.of(name) : path);
  }

  private void reportShared(Location location, OptionTarget token) {
    findings.add(
        Rule.SHARED_PARAMETER,
        location,
        "the page token is sent as \"" + String.join(".", token.keys()) + "\" too");
  }
}
