package dev.headwater.http;

import java.util.function.Supplier;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A request, ready to send. Only the network uses its signer and its identity, so listeners and
 * recordings see no signature, and a replay needs no key.
 *
 * @param body the body's text, which goes out as UTF-8; empty if there is none
 */
public record Request(
    String method,
    HttpUrl url,
    Headers headers,
    String body,
    @Nullable Signer signer,
    @Nullable Supplier<ClientIdentity> identity,
    @Nullable SizeLimit sizeLimit) {
  public Request(String method, HttpUrl url, Headers headers, String body) {
    this(method, url, headers, body, null, null, null);
  }

  public Request signedBy(Signer other) {
    return new Request(method, url, headers, body, other, identity, sizeLimit);
  }

  public Request sentAs(Supplier<ClientIdentity> other) {
    return new Request(method, url, headers, body, signer, other, sizeLimit);
  }

  /** Limits the response of a request that is no GET with a body. */
  public Request limitedTo(SizeLimit limit) {
    return new Request(method, url, headers, body, signer, identity, limit);
  }

  public Request withUrl(HttpUrl replaced) {
    return new Request(method, replaced, headers, body, signer, identity, sizeLimit);
  }

  public Request withHeaders(Headers replaced) {
    return new Request(method, url, replaced, body, signer, identity, sizeLimit);
  }

  /** Leaves out the headers, the body and any user name and password in the URL. */
  @Override
  public String toString() {
    return method + " " + url.newBuilder().username("").password("").build();
  }
}
