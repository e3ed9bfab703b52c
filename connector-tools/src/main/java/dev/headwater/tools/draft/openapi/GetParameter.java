package dev.headwater.tools.draft.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.Parameter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A parameter of a GET operation.
 *
 * @param place path, query, header or cookie
 * @param usual its default, or empty
 * @param allowed the values that it may have, if those are listed
 */
record GetParameter(
    String name,
    String place,
    boolean required,
    String description,
    Shape shape,
    String usual,
    List<String> allowed,
    @Nullable BigDecimal minimum,
    @Nullable BigDecimal maximum) {
  static GetParameter of(Parameter parameter, References references) {
    Schema<?> written = parameter.getSchema();
    Schema<?> schema = Objects.requireNonNullElseGet(valuesIn(written, references), Schema::new);
    Schema<?> listing = Objects.requireNonNullElse(references.schema(schema.getItems()), schema);
    List<?> allowed = listing.getEnum();
    if (allowed == null) {
      allowed = schema.getConst() == null ? List.of() : List.of(schema.getConst());
    }
    Object usual =
        written != null && written.getDefault() != null
            ? written.getDefault()
            : schema.getDefault();
    return new GetParameter(
        parameter.getName(),
        Objects.toString(parameter.getIn(), ""),
        Boolean.TRUE.equals(parameter.getRequired()),
        Objects.toString(parameter.getDescription(), ""),
        Shapes.of(written, references),
        textOf(usual),
        allowed.stream().map(GetParameter::textOf).filter(text -> !text.isEmpty()).toList(),
        schema.getMinimum(),
        schema.getMaximum());
  }

  /** For a placeholder that the description does not declare. */
  static GetParameter undeclared(String name) {
    return new GetParameter(name, "path", true, "", Shape.UNKNOWN, "", List.of(), null, null);
  }

  boolean isIn(String wanted) {
    return place.equals(wanted);
  }

  /** The value that needs no choice, or empty. */
  String onlyValue() {
    return allowed.size() == 1 ? allowed.get(0) : usual;
  }

  /** What a value looks like, or empty. */
  String example() {
    if (!usual.isEmpty()) {
      return usual;
    } else if (minimum != null && minimum.signum() == 0) {
      return "0";
    }
    return shape.format().startsWith("date") && shape.example() instanceof String time ? time : "";
  }

  /** Generators wrap a list of values in allOf, or in anyOf beside null. */
  private static @Nullable Schema<?> valuesIn(@Nullable Schema<?> written, References references) {
    Schema<?> schema = references.schema(written);
    if (schema == null || schema.getEnum() != null) {
      return schema;
    }
    List<?> parts = schema.getAllOf() == null ? schema.getAnyOf() : schema.getAllOf();
    return parts != null && !parts.isEmpty() && parts.get(0) instanceof Schema<?> first
        ? references.schema(first)
        : schema;
  }

  /** Empty for what a query cannot hold, and for a time, which the parser has respelled. */
  private static String textOf(@Nullable Object value) {
    if (value instanceof Iterable<?> items
        && !(value instanceof JsonNode node && !node.isArray())) {
      return Streams.stream(items).map(GetParameter::textOf).collect(Collectors.joining(","));
    } else if (value instanceof JsonNode node) {
      return node.isNull() ? "" : node.asText();
    }
    return value instanceof String || value instanceof Number || value instanceof Boolean
        ? value.toString()
        : "";
  }
}
