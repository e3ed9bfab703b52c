package dev.headwater.run;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.failure.Cancelled;
import dev.headwater.http.Body;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.http.Urls;
import dev.headwater.time.Ticker;
import dev.headwater.tokens.TokenKeeper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import okhttp3.Headers;
import org.junit.jupiter.api.Test;

class RotationsTest {
  private final TokenKeeper keeper = TokenKeeper.none();
  private final Rotations rotations = new Rotations(keeper);
  private final Thread caller = Thread.currentThread();

  @Test
  void anInterruptedCallerStopsWaitingAndClosingWaitsInstead() {
    CompletableFuture<Boolean> interruptedWhenSaving = new CompletableFuture<>();
    Transport answeringOnceClosed =
        request -> {
          caller.interrupt();
          while (caller.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
          }
          return new Response(request, 200, Headers.of(), Body.of(""));
        };

    assertThatThrownBy(
            () ->
                rotations.complete(
                    answeringOnceClosed,
                    network -> {
                      send(network);
                      return interruptedWhenSaving.complete(Thread.interrupted());
                    }))
        .isInstanceOf(Cancelled.class);
    rotations.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(interruptedWhenSaving).isCompletedWithValue(false);
    assertThatThrownBy(() -> rotations.complete(answeringOnceClosed, network -> "another"))
        .isInstanceOf(Cancelled.class);
  }

  @Test
  void closingEndsTheWaitForARetry() {
    Transport unavailable = request -> new Response(request, 503, Headers.of(), Body.of(""));

    assertThatThrownBy(
            () ->
                rotations.complete(
                    unavailable,
                    network -> {
                      send(network);
                      caller.interrupt();
                      Ticker.SYSTEM.sleep(Duration.ofHours(1));
                      return "retried";
                    }))
        .isInstanceOf(Cancelled.class);
    rotations.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(keeper.stop()).succeedsWithin(1, MINUTES);
  }

  private static void send(Transport network) {
    try {
      network.send(new Request("POST", Urls.PLACEHOLDER, Headers.of(), "")).close();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
