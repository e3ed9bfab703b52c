package dev.headwater.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.Supplier;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * A request, ready to send. Only the network uses its signer and its identity, so listeners and
 * recordings see no signature, and a replay needs no key.
 *
 * @param body the body's text, which goes out as UTF-8; empty if there is none
 * @param binary what goes out instead, if the body is not UTF-8 and its text only resembles it
 */
public record Request(
    String method,
    HttpUrl url,
    Headers headers,
    String body,
    @Nullable ByteString binary,
    @Nullable Signer signer,
    @Nullable Supplier<ClientIdentity> identity,
    @Nullable SizeLimit sizeLimit) {
  public Request(String method, HttpUrl url, Headers headers, String body) {
    this(method, url, headers, body, null, null, null, null);
  }

  /** A request whose body need not be text. */
  public static Request ofBytes(String method, HttpUrl url, Headers headers, byte[] body) {
    String text = new String(body, UTF_8);
    ByteString binary = Arrays.equals(text.getBytes(UTF_8), body) ? null : ByteString.of(body);
    return new Request(method, url, headers, text, binary, null, null, null);
  }

  public byte[] bodyBytes() {
    return binary == null ? body.getBytes(UTF_8) : binary.toByteArray();
  }

  public Request signedBy(Signer other) {
    return new Request(method, url, headers, body, binary, other, identity, sizeLimit);
  }

  public Request sentAs(Supplier<ClientIdentity> other) {
    return new Request(method, url, headers, body, binary, signer, other, sizeLimit);
  }

  /** Limits the response of a request that is no GET with a body. */
  public Request limitedTo(SizeLimit limit) {
    return new Request(method, url, headers, body, binary, signer, identity, limit);
  }

  public Request withUrl(HttpUrl replaced) {
    return new Request(method, replaced, headers, body, binary, signer, identity, sizeLimit);
  }

  public Request withHeaders(Headers replaced) {
    return new Request(method, url, replaced, body, binary, signer, identity, sizeLimit);
  }

  /** Leaves out the headers, the body and any user name and password in the URL. */
  @Override
  public String toString() {
    return method + " " + url.newBuilder().username("").password("").build();
  }
}
