package dev.headwater.custom.python;

import dev.headwater.auth.CustomSecrets;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.python.Payload;
import dev.headwater.python.PythonObject;
import dev.headwater.python.Responses;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.Credentials;
import dev.headwater.requests.InjectInto;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Origin;
import dev.headwater.run.Run;
import dev.headwater.template.Template;
import dev.headwater.value.Values;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A CustomAuthenticator in Python. */
final class PythonAuthenticator implements Authenticator {
  private final PythonObject python;

  PythonAuthenticator(PythonObject python) {
    this.python = python;
  }

  @Override
  public Credentials open(Context context, Template baseUrl) {
    Map<String, @Nullable Object> build = Values.objectOf("name", context.origin().reading());
    build.put("url_base", baseUrl.source());
    return new Opened(context, build);
  }

  /**
   * Few of these classes are written for threads, and two that log in at once could spend one
   * refresh token twice. So all the instances of a class take turns.
   */
  private static final class Turns implements Run.Resource {
    private final Map<String, Object> byClass = new ConcurrentHashMap<>();
    private final Map<PythonObject, AtomicLong> renewals = new ConcurrentHashMap<>();

    @Override
    public void close() {}
  }

  private final class Opened implements Credentials {
    private final Context opened;
    private final Map<String, @Nullable Object> build;
    private final CustomSecrets secrets;
    private final Object turn;
    private final AtomicLong renewals;
    private volatile @Nullable Map<String, @Nullable Object> abilities;

    Opened(Context opened, Map<String, @Nullable Object> build) {
      this.opened = opened;
      this.build = build;
      secrets = new CustomSecrets(opened.run().secrets(), python.location());
      Turns turns = opened.run().resource(Turns.class, Turns::new);
      turn = turns.byClass.computeIfAbsent(python.className(), unused -> new Object());
      renewals = turns.renewals.computeIfAbsent(python, unused -> new AtomicLong());
    }

    @Override
    public void addTo(RequestParts parts, Context context) {
      Map<String, @Nullable Object> given;
      synchronized (turn) {
        given = call(context, "parts", null).object();
        parts.noteToken(renewals.toString());
      }
      if (can("signs", context)) {
        secrets.findIn(given);
      } else {
        secrets.findCredentialIn(given);
      }
      for (InjectInto place : InjectInto.values()) {
        Object values = given.get(place.toString());
        if (!(values instanceof Map<?, ?>)) {
          throw python.failure("must give a mapping for " + place);
        }
        parts.addAll(place, Values.objectOrEmpty(values), python.location());
      }
    }

    /** The token is known by the count of renewals before it, so one refusal of many renews it. */
    @Override
    public boolean renew(String refused, Context context) {
      if (!can("renews", context)) {
        return false;
      }
      synchronized (turn) {
        if (refused.equals(renewals.toString())) {
          call(context, "renew", null);
          renewals.incrementAndGet();
        }
      }
      return true;
    }

    @Override
    public boolean renewsUnasked() {
      return true;
    }

    @Override
    public boolean hasSpareFor(Request limited) {
      return can("rotates", opened)
          && Boolean.TRUE.equals(call(opened, "has_spare", limited).value());
    }

    @Override
    public Transport around(Transport transport, Context context) {
      Transport observed =
          can("observes", context)
              ? request -> observe(transport.send(request), context)
              : transport;
      return can("signs", context) ? request -> observed.send(sign(request, context)) : observed;
    }

    private Request sign(Request request, Context context) {
      Request signed = Responses.requestFrom(call(context, "sign", request), python);
      secrets.findIn(signed, request);
      return signed;
    }

    private Response observe(Response response, Context context) {
      try {
        inTurn(
            () ->
                Responses.call(
                    python,
                    context.forPurpose(Origin.Purpose.AUTHENTICATION),
                    "authenticators.observe",
                    Map.of("build", build),
                    response,
                    Responses.SMALL,
                    Map.of()));
        return response;
      } catch (RuntimeException failed) {
        response.close();
        throw failed;
      }
    }

    private boolean can(String ability, Context context) {
      Map<String, @Nullable Object> known = abilities;
      if (known == null) {
        known = call(context, "describe", null).object();
        abilities = known;
      }
      return Boolean.TRUE.equals(known.get(ability));
    }

    private Payload call(Context context, String operation, @Nullable Request request) {
      Map<String, @Nullable Object> arguments = Values.objectOf("build", build);
      arguments.put("request", request == null ? null : Responses.toValue(request));
      return inTurn(
          () ->
              python.call(
                  context.forPurpose(Origin.Purpose.AUTHENTICATION),
                  "authenticators." + operation,
                  Payload.of(arguments),
                  Map.of()));
    }

    private Payload inTurn(Supplier<Payload> call) {
      synchronized (turn) {
        return call.get();
      }
    }
  }
}
