package dev.headwater.tools.draft.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.http.Transport;
import dev.headwater.secret.Secrets;
import dev.headwater.tools.draft.DescribedConnector.Parent;
import dev.headwater.tools.draft.DescribedSample;
import dev.headwater.tools.draft.DescribedSample.Probed;
import dev.headwater.tools.draft.Probe;
import dev.headwater.tools.draft.ProbeOptions;
import dev.headwater.tools.draft.plan.Credential;
import dev.headwater.tools.draft.plan.RequestPart.Input;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import okhttp3.Credentials;
import org.jspecify.annotations.Nullable;

/**
 * Probes the picked endpoints one after another, each as a pasted request is. Parents come first.
 */
public final class EndpointProbes {
  static final int MAX_ENDPOINTS = 20;
  private static final int MAX_PARENTS = 5;

  /**
   * What is known of an endpoint afterwards.
   *
   * @param status that of its first answer, or 0 if there was none
   * @param sample null if no record was seen
   * @param note why not, or empty
   */
  record Outcome(int status, @Nullable DescribedSample sample, String note) {
    static final Outcome NOT_WANTED = new Outcome(0, null, "");

    static Outcome skipped(int status, String reason) {
      return new Outcome(status, null, "It was not probed, since " + reason + ".");
    }
  }

  private final Transport transport;
  private final ProbeOptions options;
  private final Secrets secrets;
  private final Consumer<Probe> listener;
  private final Map<String, Probed> probed = new HashMap<>();
  private int endpoints;
  private @Nullable String stopped;

  /**
   * @param options the limit is for each endpoint, and 0 sends nothing at all
   * @param secrets gains each credential before it is sent
   * @param listener hears of each request
   */
  public EndpointProbes(
      Transport transport, ProbeOptions options, Secrets secrets, Consumer<Probe> listener) {
    this.transport = transport;
    this.options = options;
    this.secrets = secrets;
    this.listener = listener;
  }

  /** Whether a request asks for a token, which its response then holds. */
  public static boolean isLogin(Probe probe) {
    return !probe.exchange().request().method().equals("GET");
  }

  Outcome probe(PlannedStream stream, DescribedSample guess, Map<String, @Nullable Object> values) {
    if (options.maxProbes() == 0) {
      return Outcome.NOT_WANTED;
    }
    List<Map<String, Object>> parents = parentsOf(stream);
    String obstacle = obstacleTo(stream, values, parents);
    if (obstacle != null) {
      return Outcome.skipped(0, obstacle);
    }
    endpoints++;
    hideCredentials(stream, values);
    String name = stream.operation().name();
    try {
      Probed result =
          guess.probe(
              stream.request(),
              new DescribedSample.Probing(
                  transport, options.maxProbes(), probe -> report(name, probe), values, parents));
      probed.put(name, result);
      return result.sample() == null
          ? Outcome.skipped(result.status(), whyNoRecords(result.status()))
          : new Outcome(result.status(), result.sample(), "");
    } catch (IOException broken) {
      stopped = "the API gave no response: " + secrets.mask(String.valueOf(broken.getMessage()));
    } catch (Cancelled cancelled) {
      stopped = "probing was stopped";
    } catch (Failure refused) {
      return Outcome.skipped(0, "its request cannot be sent: " + secrets.mask(refused.reason()));
    }
    return Outcome.skipped(0, stopped);
  }

  String mask(String text) {
    return secrets.mask(text);
  }

  private @Nullable String obstacleTo(
      PlannedStream stream,
      Map<String, @Nullable Object> values,
      List<Map<String, Object>> parents) {
    List<String> missing =
        stream.request().inputs().stream()
            .map(Input::name)
            .filter(name -> values.get(name) == null)
            .toList();
    Parent parent = stream.parent();
    if (Thread.currentThread().isInterrupted()) {
      return "probing was stopped";
    } else if (stopped != null) {
      return stopped;
    } else if (!missing.isEmpty()) {
      return "there is no test value for " + String.join(", ", missing);
    } else if (stream.request().credentials().stream()
        .anyMatch(each -> each instanceof Credential.OAuth oauth && oauth.refreshToken() != null)) {
      return "the API might replace the refresh token, and a draft cannot save the new one";
    } else if (parent != null && parents.isEmpty()) {
      return "no record of " + parent.stream() + " with " + parent.field() + " was seen";
    }
    return endpoints < MAX_ENDPOINTS
        ? null
        : "a draft probes at most " + MAX_ENDPOINTS + " endpoints";
  }

  private String whyNoRecords(int status) {
    if (status == 429) {
      stopped = "the API asked for fewer requests";
      return stopped;
    } else if (status == 401 && probed.values().stream().allMatch(each -> each.status() >= 400)) {
      // Trying a wrong password on every endpoint could lock the account.
      stopped = "the API refused the credentials (401)";
      return stopped;
    }
    return status >= 400 ? "the API answered " + status : "its response has no records";
  }

  /** The values of a few parent records, first of those that count some children. */
  private List<Map<String, Object>> parentsOf(PlannedStream stream) {
    Parent parent = stream.parent();
    if (parent == null) {
      return List.of(Map.of());
    }
    Probed above = probed.get(parent.stream());
    DescribedSample sample = above == null ? null : above.sample();
    if (above == null || sample == null) {
      return List.of();
    }
    String noun = stream.operation().path().noun();
    return sample.records().stream()
        .filter(record -> record.get(parent.field()) != null)
        .sorted(Comparator.comparingLong(record -> -childrenIn(record, noun)))
        .limit(MAX_PARENTS)
        .map(
            record -> {
              Map<String, Object> values = new HashMap<>(above.parent());
              values.put(
                  parent.values().get(0).name(),
                  Objects.requireNonNull(record.get(parent.field())));
              return values;
            })
        .toList();
  }

  private static long childrenIn(Map<String, @Nullable Object> record, String noun) {
    return record.entrySet().stream()
        .filter(
            field ->
                Words.snakeCase(field.getKey()).contains(noun)
                    && !field.getKey().matches("(?i).*id"))
        .mapToLong(field -> field.getValue() instanceof Number count ? count.longValue() : 0)
        .max()
        .orElse(0);
  }

  private void hideCredentials(PlannedStream stream, Map<String, @Nullable Object> values) {
    List<Input> hidden = new ArrayList<>(stream.request().inputs());
    for (Credential credential : stream.request().credentials()) {
      if (credential instanceof Credential.Basic basic) {
        String user = String.valueOf(values.get(basic.user().name()));
        String password = String.valueOf(values.get(basic.password().name()));
        secrets.add(Secrets.withoutScheme(Credentials.basic(user, password, UTF_8)));
        // Hiding a name such as admin, or the X that stands for no password, would garble the rest.
        if (password.length() < 2) {
          hidden.remove(basic.password());
        } else if (user.length() < Secrets.DISTINCTIVE_LENGTH) {
          hidden.remove(basic.user());
        }
      }
    }
    for (Input input : hidden) {
      if (input.secret()) {
        String value = String.valueOf(values.get(input.name()));
        secrets.addWithLines(value);
        secrets.add(Secrets.withoutScheme(value));
      }
    }
  }

  private void report(String stream, Probe probe) {
    String purpose = probe.purpose().equals(Probe.OWN_REQUEST) ? "The first page" : probe.purpose();
    if (isLogin(probe)) {
      purpose = "An access token";
    }
    secrets.add(bearerIn(probe));
    listener.accept(new Probe(probe.number(), stream + ": " + purpose, probe.exchange()));
  }

  /** The access token that the engine has fetched for itself. */
  private static @Nullable String bearerIn(Probe probe) {
    String header = probe.exchange().request().headers().get("Authorization");
    return header == null ? null : Secrets.withoutScheme(header);
  }
}
