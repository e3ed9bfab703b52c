package dev.headwater.server.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.failure.Failure;
import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import dev.headwater.http.Request;
import dev.headwater.testkit.MockApi;
import java.util.Map;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;

/** The address rule relies on this, since a name can resolve differently a second time. */
class ConnectionCheckTest {
  @Test
  void theNetworkShowsEachAddressBeforeItConnectsAndCanBeStopped() {
    NetworkSettings refusing =
        NetworkSettings.of(Map.of())
            .checking(
                (host, address) -> {
                  throw Failure.config(
                      null, host + " is at loopback: " + address.getAddress().isLoopbackAddress());
                });

    try (MockApi api = new MockApi();
        Network network = new Network(refusing)) {
      Request request =
          new Request(
              "GET", HttpUrl.get(api.url().replace("127.0.0.1", "localhost")), Headers.of(), "");

      assertThatThrownBy(() -> network.send(request))
          .isInstanceOf(Failure.class)
          .hasMessage("localhost is at loopback: true");
      assertThat(api.calls()).isEmpty();
    }
  }
}
