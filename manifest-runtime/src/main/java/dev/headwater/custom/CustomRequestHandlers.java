package dev.headwater.custom;

import static dev.headwater.custom.PluginCalls.CLASS_NAME;

import dev.headwater.failure.Failure;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.PluginInstance;
import dev.headwater.manifest.StandIn;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.Credentials;
import dev.headwater.requests.HttpRequester;
import dev.headwater.requests.RequestParts;
import dev.headwater.retry.Action;
import dev.headwater.retry.BackoffStrategy;
import dev.headwater.retry.ErrorHandler;
import dev.headwater.retry.Verdict;
import dev.headwater.run.Context;
import dev.headwater.run.Origin;
import dev.headwater.spi.Component.RequestEditor;
import dev.headwater.template.Template;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The custom components that change requests and judge responses. */
final class CustomRequestHandlers {
  private CustomRequestHandlers() {}

  @Component("Has custom code add credentials to each finished request.")
  record CustomAuthenticator(@Field(CLASS_NAME) PluginInstance<RequestEditor> className)
      implements Authenticator {
    @Override
    public Credentials open(Context context, Template baseUrl) {
      return new EditingCredentials((parts, unused) -> {}, className);
    }
  }

  @Component("Takes an HttpRequester's fields, and has custom code change each finished request.")
  record CustomRequester(@Field(CLASS_NAME) PluginInstance<RequestEditor> className)
      implements StandIn {
    @Override
    public HttpRequester resolve() {
      HttpRequester plain = className.builtIn(HttpRequester.class, "HttpRequester");
      return plain.withAuthenticator(
          (context, baseUrl) -> new EditingCredentials(plain.credentials(context), className));
    }
  }

  @Component(
      "Takes a DefaultErrorHandler's fields, and lets custom code judge each response first.")
  record CustomErrorHandler(
      @Field(CLASS_NAME) PluginInstance<dev.headwater.spi.Component.ErrorHandler> className)
      implements StandIn {
    @Override
    public ErrorHandler resolve() {
      return new PluginErrorHandler(
          className.builtIn(ErrorHandler.class, "DefaultErrorHandler"), className);
    }
  }

  @Component("Has custom code say how long to wait before a response is retried.")
  record CustomBackoffStrategy(
      @Field(CLASS_NAME) PluginInstance<dev.headwater.spi.Component.BackoffStrategy> className)
      implements BackoffStrategy {
    @Override
    public double seconds(@Nullable Response response, int attempts, Context context) {
      if (response == null) {
        return 0;
      }
      Duration delay =
          className.require(
              strategy ->
                  strategy.delay(
                      PluginHttp.outward(response, className, context),
                      attempts,
                      PluginCalls.context(className, context.scope())));
      return delay.toMillis() / 1000.0;
    }
  }

  private record EditingCredentials(Credentials own, PluginInstance<RequestEditor> plugin)
      implements Credentials {
    @Override
    public void addTo(RequestParts parts, Context context) {
      own.addTo(parts, context);
    }

    @Override
    public boolean renew(String refused, Context context) {
      return own.renew(refused, context);
    }

    @Override
    public boolean renewsUnasked() {
      return own.renewsUnasked();
    }

    @Override
    public boolean hasSpareFor(Request limited) {
      return own.hasSpareFor(limited);
    }

    @Override
    public Request equip(Request request, Context context) {
      return own.equip(request, context);
    }

    @Override
    public Transport around(Transport transport, Context context) {
      return own.around(request -> transport.send(edit(request, context)), context);
    }

    private Request edit(Request request, Context context) {
      try (PluginHttp http =
          new PluginHttp(plugin, context.forPurpose(Origin.Purpose.AUTHENTICATION))) {
        return http.inward(
            plugin.require(
                editor ->
                    editor.edit(
                        PluginHttp.outward(request),
                        PluginCalls.context(plugin, context.scope()),
                        http)));
      }
    }
  }

  private record PluginErrorHandler(
      ErrorHandler fallback, PluginInstance<dev.headwater.spi.Component.ErrorHandler> plugin)
      implements ErrorHandler {
    @Override
    public Verdict judge(Response response, Context context) {
      return switch (plugin.require(
          handler ->
              handler.judge(
                  PluginHttp.outward(response, plugin, context),
                  PluginCalls.context(plugin, context.scope())))) {
        case DEFAULT -> fallback.judge(response, context);
        case SUCCESS -> decided(Action.SUCCESS, Failure.Kind.SYSTEM_ERROR);
        case RETRY -> decided(Action.RETRY, Failure.Kind.TRANSIENT_ERROR);
        case IGNORE -> decided(Action.IGNORE, Failure.Kind.SYSTEM_ERROR);
        case FAIL -> decided(Action.FAIL, Failure.Kind.SYSTEM_ERROR);
      };
    }

    private static Verdict decided(Action action, Failure.Kind kind) {
      return new Verdict(action, kind, "", true);
    }

    @Override
    public long retryLimit(Context context) {
      return fallback.retryLimit(context);
    }

    @Override
    public List<BackoffStrategy> backoffStrategies(Context context) {
      return fallback.backoffStrategies(context);
    }
  }
}
