package dev.headwater.server.runs;

import com.google.common.net.InetAddresses;
import dev.headwater.failure.Failure;
import dev.headwater.http.Request;
import dev.headwater.server.guard.AddressRule;
import dev.headwater.server.guard.ServerSettings;
import dev.headwater.server.workspace.DemoConnector;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;

/** Keeps the runs of a shared server to its {@link AddressRule}, except for the demo shop. */
@Singleton
record OutboundCheck(ServerSettings settings, DemoConnector demo) {
  void checkAddress(String host, InetSocketAddress target) {
    boolean isDemo = demo.info().url().equals("http://" + host + ":" + target.getPort());
    if (settings.token() != null
        && !isDemo
        && !settings.addresses().allows(host, target.getAddress())) {
      throw Failure.config(
          null,
          "this shared server does not connect to %s, which is a loopback, private or link-local address; whoever starts it can allow that host"
              .formatted(host));
    }
  }

  /** The network checks each direct connection too, but sees nothing of what a proxy does. */
  void checkRequest(Request request) throws UnknownHostException {
    String host = request.url().host();
    if (settings.token() == null || settings.addresses().allowsByName(host)) {
      return;
    }
    if (request.method().equals("GET")
        && !request.body().isEmpty()
        && !InetAddresses.isInetAddress(host)) {
      throw Failure.config(
          null,
          "this shared server cannot check where a GET with a body connects; whoever starts it can allow the host "
              + host);
    }
    for (InetAddress address : InetAddress.getAllByName(host)) {
      checkAddress(host, new InetSocketAddress(address, request.url().port()));
    }
  }
}
