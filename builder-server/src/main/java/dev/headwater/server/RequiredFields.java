package dev.headwater.server;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.OpenApiAdditions;
import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.ReaderInterceptor;
import jakarta.ws.rs.ext.ReaderInterceptorContext;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses a body that lacks what the contract requires, so that no route meets a null. */
@Provider
public class RequiredFields implements ReaderInterceptor {
  @Override
  public Object aroundReadFrom(ReaderInterceptorContext context) throws IOException {
    Object body = context.proceed();
    require(body, "the body");
    return body;
  }

  private static void require(@Nullable Object value, String name) {
    if (value == null) {
      throw ApiException.invalid("The call lacks " + name + ".");
    } else if (value instanceof List<?> items) {
      items.forEach(item -> require(item, "an item of " + name));
    } else if (value instanceof Record) {
      for (RecordComponent field : value.getClass().getRecordComponents()) {
        try {
          Object inner = field.getAccessor().invoke(value);
          if (inner != null || OpenApiAdditions.isRequired(field)) {
            require(inner, "\"" + field.getName() + "\"");
          }
        } catch (ReflectiveOperationException impossible) {
          throw new LinkageError(field.toString(), impossible);
        }
      }
    }
  }
}
