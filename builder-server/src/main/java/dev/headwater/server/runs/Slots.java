package dev.headwater.server.runs;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import dev.headwater.http.Redirects;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.run.Secrets;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.Refusal;
import dev.headwater.server.guard.AddressRule;
import dev.headwater.server.guard.Settings;
import dev.headwater.server.workspace.Demo;
import dev.headwater.server.workspace.Workspace;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Bounds how many runs there are, how long each lasts and where it may connect. */
@Singleton
public final class Slots {
  private static final int MAX_RUNS = 32;

  private final Settings settings;
  private final Workspace workspace;
  private final HttpUrl demo;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Map<String, Slot> taken = new HashMap<>();

  Slots(Settings settings, Workspace workspace, Demo demo) {
    this.workspace = workspace;
    this.settings = settings;
    this.demo = HttpUrl.get(demo.info().url());
  }

  public synchronized Slot take() {
    if (taken.size() >= MAX_RUNS) {
      throw new Refusal(
          ErrorCode.BUSY,
          MAX_RUNS
              + " runs are under way, which is the most at once. Wait for one, or cancel one.");
    }
    Slot slot = new Slot();
    taken.put(slot.id, slot);
    return slot;
  }

  /** A run that has ended needs no cancelling, so an unknown id is no error. */
  public void cancel(String id) {
    Slot slot;
    synchronized (this) {
      slot = taken.get(id);
    }
    if (slot != null) {
      slot.cancel();
    }
  }

  @PreDestroy
  void shutDown() {
    timer.shutdownNow();
  }

  private synchronized void free(String id) {
    taken.remove(id);
  }

  private void requireAllowed(String host, InetSocketAddress target) {
    boolean isDemo = host.equals(demo.host()) && target.getPort() == demo.port();
    if (settings.token() != null
        && !isDemo
        && !settings.addresses().allows(host, target.getAddress())) {
      throw Failure.config(
          null,
          "this shared server does not connect to %s, which is a loopback, private or link-local address; whoever starts it can permit that with --allow %s"
              .formatted(host, host));
    }
  }

  /** One run's place. Closing it frees the place. */
  public final class Slot implements Transport, AutoCloseable {
    private final String id = UUID.randomUUID().toString();
    private final Network network =
        new Network(NetworkSettings.of(System.getenv()).checking(Slots.this::requireAllowed));
    private final Future<?> deadline;
    private @Nullable Thread worker;
    private boolean cancelled;
    private volatile @Nullable String overrun;

    private Slot() {
      long seconds = settings.longestRun().toSeconds();
      deadline =
          timer.schedule(
              () -> stop("the run was stopped at the server's limit of " + seconds + " s"),
              seconds,
              TimeUnit.SECONDS);
    }

    String id() {
      return id;
    }

    /** Where the files that the run downloads lie, until it ends. */
    Path downloads() {
      return workspace.scratch(id);
    }

    /** Which of the server's limits stopped the run, if one did. */
    @Nullable String overrun() {
      return overrun;
    }

    /** Lets a cancellation interrupt the calling thread, until the slot is closed. */
    synchronized void enter() {
      worker = Thread.currentThread();
      if (cancelled) {
        worker.interrupt();
      }
    }

    void stop(String reason) {
      overrun = reason;
      cancel();
    }

    synchronized void cancel() {
      cancelled = true;
      if (worker != null) {
        worker.interrupt();
      }
      network.close();
    }

    @Override
    public Response send(Request request) throws IOException {
      if (settings.token() != null) {
        checkAhead(request);
      }
      return network.send(request);
    }

    /** Sends a request that belongs to no manifest, following its redirects. */
    public Response fetch(Request request, Secrets secrets) {
      enter();
      try {
        return new Redirects(this, secrets::occurIn).send(request);
      } catch (Failure refused) {
        throw Refusal.invalid(secrets.mask(refused.reason()));
      } catch (UnknownHostException unknown) {
        throw new Refusal(
            ErrorCode.UNREACHABLE,
            "The host " + request.url().host() + " cannot be found. Check its spelling.");
      } catch (IOException | Cancelled broken) {
        throw new Refusal(
            ErrorCode.UNREACHABLE,
            secrets.mask(
                request
                    + " got no response: "
                    + requireNonNullElse(
                        overrun, requireNonNullElse(broken.getMessage(), "it was cancelled"))));
      }
    }

    /** The network checks each direct connection too, but sees nothing of what a proxy does. */
    private void checkAhead(Request request) throws UnknownHostException {
      String host = request.url().host();
      if (settings.addresses().allowsByName(host)) {
        return;
      }
      if (request.method().equals("GET")
          && !request.body().isEmpty()
          && !AddressRule.isLiteral(host)) {
        throw Failure.config(
            null,
            "this shared server cannot check where a GET with a body connects; whoever starts it can permit that with --allow "
                + host);
      }
      for (InetAddress address : InetAddress.getAllByName(host)) {
        requireAllowed(host, new InetSocketAddress(address, request.url().port()));
      }
    }

    @Override
    public void close() {
      synchronized (this) {
        worker = null;
      }
      // The thread may be a pool's, which must not inherit an interrupt.
      Thread.interrupted();
      deadline.cancel(false);
      network.close();
      free(id);
      workspace.discardScratch(id);
    }
  }
}
