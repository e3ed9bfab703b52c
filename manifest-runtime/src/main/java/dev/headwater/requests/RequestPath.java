package dev.headwater.requests;

import dev.headwater.http.Response;
import dev.headwater.http.Urls;
import dev.headwater.manifest.Component;
import dev.headwater.template.Scope;
import dev.headwater.value.Python;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

@Component("Uses the value as the request's URL, or as its path relative to the base URL.")
record RequestPath() implements Injection {
  @Override
  public void inject(RequestParts parts, @Nullable Object value, Scope scope) {
    parts.replacePath(Python.str(value));
  }

  /** A link that is only a query belongs to the path that gave it, wherever paging has led. */
  @Override
  public Object resolve(Object token, Response giver) {
    HttpUrl asked = giver.request().url();
    return token instanceof String link && link.startsWith("?") && !asked.equals(Urls.PLACEHOLDER)
        ? String.valueOf(asked.resolve(link))
        : token;
  }
}
