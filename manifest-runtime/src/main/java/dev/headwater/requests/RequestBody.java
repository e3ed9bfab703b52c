package dev.headwater.requests;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.failure.Failure;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplateTree;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.Json;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request's body in the manifest. */
public interface RequestBody {
  void addTo(RequestParts parts, Scope scope);

  /** Text, whatever it spells. */
  @Component(name = "RequestBodyPlainText", value = "Sends text as the body.")
  record PlainText(@Field("The text.") Template value) implements RequestBody {
    @Override
    public void addTo(RequestParts parts, Scope scope) {
      parts.setText(value.text(scope));
    }
  }

  /** A form. */
  @Component(name = "RequestBodyUrlEncodedForm", value = "Sends a URL-encoded form as the body.")
  record Form(@Field("The form's names and values.") TemplateTree value) implements RequestBody {
    @Override
    public void addTo(RequestParts parts, Scope scope) {
      Template text = value.template();
      if (text == null) {
        parts.addAll(InjectInto.BODY_DATA, NamedValues.query(value, scope), value.location());
      } else {
        addText(text, parts, scope);
      }
    }

    /** Text that spells an object is a form, unless the request declares another content type. */
    private static void addText(Template template, RequestParts parts, Scope scope) {
      String text = template.text(scope);
      String declared = parts.contentType();
      Map<String, @Nullable Object> fields = Values.asObject(template.value(scope));
      if (fields != null && (declared.isEmpty() || declared.equals(RequestParts.FORM))) {
        parts.addAll(InjectInto.BODY_DATA, fields, template.location());
      } else if (fields != null && parts.declaresJson() && text.equals(Python.repr(fields))) {
        parts.setText(Json.print(fields));
      } else {
        parts.setText(text);
      }
    }
  }

  /** A JSON object. */
  @Component(name = "RequestBodyJsonObject", value = "Sends a JSON object as the body.")
  record JsonObject(
      @Field("The object. Keys whose value renders empty are left out.") TemplateTree value)
      implements RequestBody {
    @Override
    public void addTo(RequestParts parts, Scope scope) {
      Object body = value.value(scope);
      if (body instanceof String text) {
        // JSON that holds true, false or null is no Python literal, so it arrives here as text.
        try {
          body = Json.parse(text);
        } catch (JsonProcessingException malformed) {
          throw Failure.system(value.location(), "the body does not render as valid JSON");
        }
      }
      if (body != null && !(body instanceof Map<?, ?>)) {
        scope.warn(value.location() + ": the JSON body is left out, as it is not an object");
      }
      parts.addAll(InjectInto.BODY_JSON, Values.objectOrEmpty(body), value.location());
    }
  }

  /** A GraphQL query. */
  @Component(name = "RequestBodyGraphQL", value = "Sends a GraphQL query as a JSON body.")
  record GraphQl(
      @Field(
              value = "The query, and any variables beside it.",
              schema =
                  "{\"type\": \"object\", \"required\": [\"query\"], \"properties\": {\"query\": {\"type\": \"string\"}}}")
          TemplateTree value)
      implements RequestBody {
    @Override
    public void addTo(RequestParts parts, Scope scope) {
      new JsonObject(value).addTo(parts, scope);
    }
  }
}
