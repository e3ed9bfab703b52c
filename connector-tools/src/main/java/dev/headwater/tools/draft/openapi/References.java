package dev.headwater.tools.draft.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.SpecVersion;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.net.URLDecoder;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows the references inside a description. Each method gives null for any other. */
final class References {
  private final OpenApiParser.Parsed parsed;
  private final Components components;
  private final Set<String> skipped = new TreeSet<>();

  References(OpenApiParser.Parsed parsed) {
    this.parsed = parsed;
    components = Objects.requireNonNullElseGet(parsed.api().getComponents(), Components::new);
  }

  /** The references so far that led elsewhere or nowhere. */
  Set<String> skipped() {
    return skipped;
  }

  @Nullable Schema<?> schema(@Nullable Schema<?> given) {
    return follow(given, Schema.class, each -> each.get$ref(), "schemas", components.getSchemas());
  }

  @Nullable Parameter parameter(@Nullable Parameter given) {
    return follow(
        given, Parameter.class, Parameter::get$ref, "parameters", components.getParameters());
  }

  @Nullable ApiResponse response(@Nullable ApiResponse given) {
    return follow(
        given, ApiResponse.class, ApiResponse::get$ref, "responses", components.getResponses());
  }

  @Nullable PathItem pathItem(@Nullable PathItem given) {
    return follow(given, PathItem.class, PathItem::get$ref, "pathItems", components.getPathItems());
  }

  @Nullable SecurityScheme scheme(String name) {
    Map<String, SecurityScheme> schemes = components.getSecuritySchemes();
    return follow(
        schemes == null ? null : schemes.get(name),
        SecurityScheme.class,
        SecurityScheme::get$ref,
        "securitySchemes",
        schemes);
  }

  Set<String> schemeNames() {
    return components.getSecuritySchemes() == null
        ? Set.of()
        : components.getSecuritySchemes().keySet();
  }

  private <T> @Nullable T follow(
      @Nullable T given,
      Class<T> type,
      Function<T, @Nullable String> referenceOf,
      String section,
      @Nullable Map<String, T> named) {
    String prefix = "#/components/" + section + "/";
    Set<String> followed = new HashSet<>();
    T value = given;
    while (value != null) {
      String reference = referenceOf.apply(value);
      if (reference == null) {
        return value;
      } else if (!followed.add(reference)) {
        return null;
      }
      value =
          named != null && reference.startsWith(prefix)
              ? named.get(reference.substring(prefix.length()))
              : null;
      value = value == null ? atPointer(reference, type) : value;
      if (value == null) {
        skipped.add(reference);
      }
    }
    return null;
  }

  /** Bundlers leave references into the middle of other operations and schemas. */
  private <T> @Nullable T atPointer(String reference, Class<T> type) {
    if (!reference.startsWith("#/")) {
      return null;
    }
    ObjectMapper mapper =
        parsed.api().getSpecVersion() == SpecVersion.V31 ? Json31.mapper() : Json.mapper();
    try {
      String pointer = URLDecoder.decode(reference.substring(1).replace("+", "%2B"), UTF_8);
      JsonNode found = parsed.tree().get().at(pointer);
      return found.isObject() ? mapper.convertValue(found, type) : null;
    } catch (IllegalArgumentException malformed) {
      return null;
    }
  }
}
