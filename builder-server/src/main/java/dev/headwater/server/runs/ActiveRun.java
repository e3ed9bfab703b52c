package dev.headwater.server.runs;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.PythonCode;
import dev.headwater.failure.Cancellation;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import dev.headwater.http.Redirects;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.time.Ticker;
import dev.headwater.tokens.TokenKeeper;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** A run that the {@link RunPool} has admitted: its connections, and the way to stop it. */
public final class ActiveRun implements Transport, AutoCloseable {
  // How long a stopped run still waits for the answer that holds its new refresh token.
  private static final int SECONDS_FOR_A_TOKEN = 30;

  private final String id;
  private final Path downloads;
  private final OutboundCheck outbound;
  private final Runnable release;
  private final Network network;
  private final Cancellation worker = new Cancellation();
  private final CompletableFuture<Void> cancelled = new CompletableFuture<>();
  private final RunTicker ticker;
  private final RecordMemory memory;
  private final RunTimeLimit timeLimit;
  private volatile Consumer<@Nullable String> preparations = step -> {};
  private volatile TokenKeeper tokens = TokenKeeper.none();
  private volatile @Nullable String exceededLimit;
  private volatile boolean stoppedForNow;

  ActiveRun(
      String id,
      Path downloads,
      OutboundCheck outbound,
      RunTimeLimit timeLimit,
      RecordMemory memory,
      Runnable release) {
    this.id = id;
    this.downloads = downloads;
    this.outbound = outbound;
    this.memory = memory;
    this.timeLimit = timeLimit;
    this.release = release;
    ticker = new RunTicker(timeLimit, this::stopForNow);
    network = new Network(NetworkSettings.of(System.getenv()).checking(outbound::checkAddress));
  }

  public String id() {
    return id;
  }

  /** Loads a manifest whose Python environment, if this run must make it, costs it no time. */
  public Manifest load(ManifestFile file, Node document) {
    PythonCode python = file.plugins().python();
    return python == null
        ? file.load(document)
        : file.with(file.plugins().withPython(python.watchedBy(new Preparation()))).load(document);
  }

  /** Has the observer told of each step in making a Python environment, and null at the end. */
  public void observePreparation(Consumer<@Nullable String> observer) {
    preparations = observer;
  }

  /** A connector that sends through this run, and saves the tokens that rotate. */
  public Connector.Builder connector(
      RunInput input, Manifest manifest, Node.Mapping config, Secrets secrets) {
    return Connector.builder(manifest)
        .config(config)
        .secrets(secrets)
        .transport(this)
        .ticker(ticker)
        .stagingFolder(downloads)
        .tokenKeeper(tokensOf(input))
        .listener(input.watch(config, secrets));
  }

  /** The input's keeper, whose token call this run finishes before it ends, however it ends. */
  public TokenKeeper tokensOf(RunInput input) {
    TokenKeeper keeper = input.tokens();
    tokens = keeper;
    onCancel(
        () -> {
          var unused = keeper.stop();
        });
    return keeper;
  }

  /** Which of the server's limits stopped the run, if one did. */
  public @Nullable String exceededLimit() {
    return exceededLimit;
  }

  /** Whether that was a passing cause, such as a long wait, and not the size of the run. */
  public boolean isStoppedForNow() {
    return stoppedForNow;
  }

  /** What the run's waits go by. */
  public Ticker ticker() {
    return ticker;
  }

  /** Has the observer told of each wait as it begins, with its length and its cause. */
  public void observeWaits(BiConsumer<Duration, String> observer) {
    ticker.observe(observer);
  }

  /**
   * Stops the run, rather than exhaust the heap, if other runs leave no room for a large record.
   */
  public void requireRoomFor(long characters) {
    if (!memory.claim(id, characters)) {
      throw stopForMemory();
    }
  }

  /**
   * Waits until no other run is decoding a large response. Stops the run if there would be no room
   * for all of this one as a single record.
   */
  public void awaitDecodingTurn(long bytes) {
    memory.awaitTurn(id);
    if (!memory.hasRoom(id, bytes)) {
      throw stopForMemory();
    }
  }

  public void endDecodingTurn() {
    memory.endTurn(id);
  }

  private Cancelled stopForMemory() {
    stopForNow(
        "the server has no memory for a record or a response this large while other runs hold large records");
    return new Cancelled();
  }

  private void stopForNow(String reason) {
    stoppedForNow = true;
    stop(reason);
  }

  /** Lets a cancellation interrupt the calling thread, until the run is closed. */
  public void enter() {
    worker.enter();
  }

  /** For work that has its own way to be cancelled, in place of {@link #enter}. */
  public void onCancel(Runnable action) {
    var unused = cancelled.thenRun(action);
  }

  public void stop(String limit) {
    exceededLimit = limit;
    cancel();
  }

  void cancel() {
    cancelled.complete(null);
    worker.request();
    var unused = disconnect();
  }

  private CompletableFuture<Void> disconnect() {
    return tokens
        .stop()
        .completeOnTimeout(null, SECONDS_FOR_A_TOKEN, TimeUnit.SECONDS)
        .thenRun(network::close);
  }

  @Override
  public Response send(Request request) throws IOException {
    endDecodingTurn();
    outbound.checkRequest(request);
    return network.send(request);
  }

  /** Sends a request that belongs to no manifest, following its redirects. */
  public Response fetch(Request request, Secrets secrets) {
    return sending(request, secrets, () -> new Redirects(this, secrets::occurIn).send(request));
  }

  /** Does work that sends a request, and words its failure as a refusal. */
  public <T> T sending(Request request, Secrets secrets, IOSupplier<T> work) {
    enter();
    try {
      return work.get();
    } catch (Failure refused) {
      throw ApiException.invalid(secrets.mask(refused.reason()));
    } catch (UnknownHostException unknown) {
      throw new ApiException(
          ErrorCode.UNREACHABLE,
          "The host " + request.url().host() + " cannot be found. Check its spelling.");
    } catch (IOException | Cancelled broken) {
      throw new ApiException(
          ErrorCode.UNREACHABLE,
          secrets.mask(
              request
                  + " got no response: "
                  + requireNonNullElse(
                      exceededLimit, requireNonNullElse(broken.getMessage(), "it was cancelled"))));
    }
  }

  @Override
  public void close() {
    worker.leave();
    disconnect().join();
    release.run();
  }

  private final class Preparation implements PythonCode.Watcher {
    @Override
    public void step(String sentence) {
      timeLimit.pause();
      preparations.accept(sentence);
    }

    @Override
    public void ended() {
      timeLimit.resume();
      preparations.accept(null);
    }
  }
}
