package dev.headwater.http;

import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiConsumer;
import javax.net.ssl.SSLContext;

/**
 * How requests leave this machine.
 *
 * @param environment the process's variables, for proxies and CA bundles
 * @param idleTimeout how long a response may stay silent
 * @param beforeConnecting sees the host and the address of each direct connection, except for a GET
 *     with a body, and refuses one by throwing a failure
 */
public record NetworkSettings(
    Map<String, String> environment,
    Duration connectTimeout,
    Duration idleTimeout,
    BiConsumer<String, InetSocketAddress> beforeConnecting) {
  public NetworkSettings(
      Map<String, String> environment, Duration connectTimeout, Duration idleTimeout) {
    this(environment, connectTimeout, idleTimeout, (host, address) -> {});
  }

  public NetworkSettings checking(BiConsumer<String, InetSocketAddress> check) {
    return new NetworkSettings(environment, connectTimeout, idleTimeout, check);
  }

  public static NetworkSettings of(Map<String, String> environment) {
    return new NetworkSettings(environment, Duration.ofSeconds(30), Duration.ofMinutes(5));
  }

  /** Makes libraries with HTTP clients of their own use the same proxies and certificates. */
  public void makeDefaultOfJvm() {
    ProxySelector.setDefault(new Proxies(environment));
    SSLContext.setDefault(TlsTrust.load(environment, null).context());
  }
}
