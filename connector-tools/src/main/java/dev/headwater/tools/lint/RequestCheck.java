package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Part;
import dev.headwater.template.Template;
import dev.headwater.value.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds values that do not reach the API as the manifest writes them. */
record RequestCheck(Subject subject) {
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
  private record Target(String place, List<String> keys) {}

  void run() {
    for (Part part : subject.parts()) {
      part.texts().stream()
          .filter(
              text -> text.field().equals("request_body_json") || JSON_BODIES.contains(part.type()))
          .forEach(this::checkConstant);
    }
    subject.streams().forEach(this::checkPageToken);
  }

  /** Whoever quotes a list, an object, a size or a position means what it spells. */
  private void checkConstant(Part.Text text) {
    if (!(text.node().value() instanceof String written)
        || !text.template().isConstant()
        || Requests.isPageSize(text.key())
        || Names.matches(POSITION, text.key())) {
      return;
    }
    Object sent = Template.literal(written);
    if (sent == null || sent instanceof Number || sent instanceof Boolean) {
      String outcome = sent == null ? "is read as null" : "is sent as " + Json.print(sent);
      subject
          .findings()
          .add(
              Rule.RETYPED_CONSTANT,
              text.node().location(),
              "\"%s\" %s, not as text".formatted(written.strip(), outcome));
    }
  }

  private void checkPageToken(StreamView stream) {
    Part retriever = stream.retriever();
    Part cursor = stream.cursor();
    Part paginator = retriever == null ? null : retriever.child("paginator");
    Target token = paginator == null ? null : targetOf(paginator.child("page_token_option"));
    if (retriever == null || cursor == null || token == null) {
      return;
    }
    if (!Nodes.isTrue(retriever.get("ignore_stream_slicer_parameters_on_paginated_requests"))) {
      cursor.children().stream()
          .filter(option -> token.equals(targetOf(option)))
          .forEach(option -> reportShared(Parts.locate(option, "field_name"), token));
    }
    Part requester = retriever.child("requester");
    for (Part.Text text : requester == null ? List.<Part.Text>of() : requester.texts()) {
      if (subject.lookups(text).stream().anyMatch(StreamView::isOfSlice)
          && !subject.reads(text, "next_page_token")
          && fills(text, Objects.requireNonNull(requester), token)) {
        reportShared(text.node().location(), token);
      }
    }
  }

  private static boolean fills(Part.Text text, Part requester, Target target) {
    if (Set.of("url", "path").contains(text.field())) {
      String pair = "(?s).*[?&]" + Pattern.quote(target.keys().get(0)) + "=.*";
      return target.place().equals("request_parameter") && text.template().source().matches(pair);
    }
    Node node = requester.get(FIELDS_BY_PLACE.getOrDefault(target.place(), ""));
    for (String key : target.keys()) {
      node = node == null ? null : node.get(key);
    }
    return text.node().equals(node);
  }

  /** Null for what is no RequestOption, and for a name that the config decides. */
  private @Nullable Target targetOf(@Nullable Part option) {
    if (option == null || !option.type().equals("RequestOption")) {
      return null;
    }
    List<String> path = Nodes.textsOf(option.get("field_path"));
    String name = subject.constant(option, "field_name", "");
    if (path.isEmpty() && (name == null || name.isEmpty())) {
      return null;
    }
    return new Target(
        Nodes.textOf(option.get("inject_into")), path.isEmpty() ? List.of(name) : path);
  }

  private void reportShared(Location location, Target token) {
    subject
        .findings()
        .add(
            Rule.SHARED_PARAMETER,
            location,
            "the page token is sent as \"" + String.join(".", token.keys()) + "\" too");
  }
}
