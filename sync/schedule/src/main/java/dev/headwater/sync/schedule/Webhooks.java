package dev.headwater.sync.schedule;

import dev.headwater.failure.Failure;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.file.ConnectionFile;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Posts each connection's waiting alerts, in order, until its webhook takes them. An address is a
 * secret, so it is neither stored nor named in a message.
 */
final class Webhooks {
  /** Holds the address for connections that name none, or whose files cannot be read. */
  static final String VARIABLE = "HEADWATER_ALERT_WEBHOOK";

  private static final Pattern REFERENCE = Pattern.compile("\\$\\{(\\w+)}");
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final Duration LATE = Duration.ofMinutes(1);

  private static final class Line {
    @Nullable ConnectionDocument lastReadable;
    volatile Instant notBefore = Instant.MIN;
    volatile int failures;
    volatile @Nullable String problem;
  }

  private final SchedulerSettings settings;
  private final StateFolder state;
  private final Clock clock;
  private final Executor executor;
  private final Map<String, Line> lines = new ConcurrentHashMap<>();
  private @Nullable HttpClient client;

  Webhooks(SchedulerSettings settings, StateFolder state, Clock clock, Executor executor) {
    this.settings = settings;
    this.state = state;
    this.clock = clock;
    this.executor = executor;
  }

  /** The variable that is all of a file's webhook, or null. */
  static @Nullable String variableOf(ConnectionDocument document) {
    ConnectionFile.Alerts alerts = document.content().alerts();
    Matcher reference = REFERENCE.matcher(alerts == null ? "" : String.valueOf(alerts.webhook()));
    return reference.matches() ? reference.group(1) : null;
  }

  @Nullable String problemOf(String connection) {
    Line line = lines.get(connection);
    return line == null ? null : line.problem;
  }

  /** Returns at once. */
  void deliver(Definition definition) {
    String name = definition.name();
    Line line = lines.computeIfAbsent(name, unused -> new Line());
    if (definition.document() != null) {
      line.lastReadable = definition.document();
    }
    String address;
    try {
      address = addressOf(name, line.lastReadable);
    } catch (Failure missing) {
      report(name, line, missing.getMessage());
      return;
    }
    if (first(name) == null) {
      line.problem = null;
    } else if (address == null) {
      // A file that cannot be read may name a webhook once it is mended.
      if (definition.document() != null) {
        state.update(name, saved -> saved.outbox.removeIf(alert -> true));
      }
    } else if (!clock.instant().isBefore(line.notBefore)) {
      line.notBefore = Instant.MAX;
      executor.execute(() -> drain(name, line, address));
    }
  }

  private @Nullable String addressOf(String name, @Nullable ConnectionDocument document) {
    Map<String, String> environment = settings.environment();
    String variable = document == null ? state.read(name, saved -> saved.webhookVariable) : null;
    String address = document == null ? null : document.webhook(environment);
    if (variable != null) {
      address = environment.get(variable);
    }
    address = address == null ? environment.get(VARIABLE) : address;
    return address == null || address.isBlank() ? null : address.strip();
  }

  private Saved.@Nullable Alert first(String name) {
    return state.read(name, saved -> saved.outbox.stream().findFirst()).orElse(null);
  }

  private void drain(String name, Line line, String address) {
    String problem = null;
    try {
      for (Saved.Alert alert = first(name); alert != null; alert = first(name)) {
        post(address, alert);
        Saved.Alert sent = alert;
        state.update(name, saved -> saved.outbox.remove(sent));
      }
    } catch (Failure refused) {
      problem = refused.getMessage();
    } finally {
      report(name, line, problem);
      line.failures = problem == null ? 0 : Math.min(line.failures + 1, 6);
      line.notBefore =
          problem == null ? Instant.MIN : clock.instant().plusSeconds(5L << line.failures);
    }
  }

  private void report(String name, Line line, @Nullable String problem) {
    if (problem != null && !problem.equals(line.problem)) {
      settings.console().accept(name + ": alerts cannot be sent: " + problem);
    }
    line.problem = problem;
  }

  private void post(String address, Saved.Alert alert) {
    String text = alert.text();
    if (clock.instant().isAfter(alert.at().plus(LATE))) {
      text += "\n(This alert is from " + alert.at().truncatedTo(ChronoUnit.SECONDS) + ".)";
    }
    // These three are all that Slack needs escaped, and they make its links and mentions.
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    String body = StoredJson.MAPPER.createObjectNode().put("text", text).toString();
    try {
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(address))
              .timeout(TIMEOUT)
              .header("Content-Type", "application/json")
              .POST(HttpRequest.BodyPublishers.ofString(body))
              .build();
      // Only the headers are awaited, which is all that the time-out covers.
      var response = client().send(request, HttpResponse.BodyHandlers.ofInputStream());
      response.body().close();
      if (response.statusCode() / 100 != 2) {
        throw Failure.system(null, "the webhook answered with status " + response.statusCode());
      }
    } catch (IllegalArgumentException malformed) {
      throw Failure.config(null, "the webhook's address is not an http or https URL");
    } catch (IOException unreachable) {
      throw Failure.system(
          null, "the webhook did not answer (" + unreachable.getClass().getSimpleName() + ")");
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      throw Failure.system(null, "the server is stopping");
    }
  }

  private synchronized HttpClient client() {
    if (client == null) {
      client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }
    return client;
  }
}
