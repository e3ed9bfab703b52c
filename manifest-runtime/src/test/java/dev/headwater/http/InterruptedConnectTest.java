package dev.headwater.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.headwater.failure.Cancelled;
import dev.headwater.testkit.MockApi;
import java.util.Map;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class InterruptedConnectTest {
  @AutoClose private final MockApi api = new MockApi();
  @AutoClose private final Network network = new Network(NetworkSettings.of(Map.of()));

  @Test
  void anInterruptionWhileConnectingCancelsTheRequest() {
    Request request = new Request("GET", HttpUrl.get(api.url()), Headers.of(), "");

    Thread.currentThread().interrupt();
    Throwable thrown = catchThrowable(() -> network.send(request));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(thrown).isInstanceOf(Cancelled.class);
  }
}
