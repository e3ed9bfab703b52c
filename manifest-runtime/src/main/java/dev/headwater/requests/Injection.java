package dev.headwater.requests;

import dev.headwater.http.Response;
import dev.headwater.template.Scope;
import org.jspecify.annotations.Nullable;

/** A way to put a value into a request. */
public interface Injection {
  void inject(RequestParts parts, @Nullable Object value, Scope scope);

  /** The token to inject for one that a response gave. */
  default Object resolve(Object token, Response giver) {
    return token;
  }
}
