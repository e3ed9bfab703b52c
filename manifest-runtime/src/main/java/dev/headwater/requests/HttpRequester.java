package dev.headwater.requests;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.ClientIdentity;
import dev.headwater.http.Urls;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplateTree;
import dev.headwater.retry.ErrorHandler;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.template.TemplateException;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The request that a stream makes. */
@Component("Describes an HTTP request: its URL, options, authentication and error handling.")
public record HttpRequester(
    Location location,
    @Field(value = "The URL to request.", orElse = "") Template url,
    @Field(value = "The start of the URL, to which path is added. It wins over url.", orElse = "")
        Template urlBase,
    @Field(value = "The rest of the URL, relative to url_base or url.", orElse = "") Template path,
    @Field(value = "The HTTP method.", orElse = "GET") Method httpMethod,
    @Field(value = "How to authenticate.", perStream = true) @Nullable Authenticator authenticator,
    @Field(
            value = "Query parameters. An empty value is left out, and a list repeats its name.",
            orElse = "{}")
        TemplateTree requestParameters,
    @Field(value = "Headers. An empty value is left out.", orElse = "{}")
        TemplateTree requestHeaders,
    @Field("The body. It wins over request_body_json and request_body_data.")
        @Nullable RequestBody requestBody,
    @Field(value = "A JSON body.", orElse = "{}") TemplateTree requestBodyJson,
    @Field(value = "A form, or text, as the body.", orElse = "{}") TemplateTree requestBodyData,
    @Field(
            value = "What to do about failed requests.",
            orElse = "{}",
            impliedType = "DefaultErrorHandler")
        ErrorHandler errorHandler,
    @Field(
            value = "Properties to request, which templates see as query_properties.",
            perStream = true)
        @Nullable PropertySource queryProperties,
    @Field(value = "An older form of query_properties.", perStream = true)
        @Nullable PropertySource fetchPropertiesFromEndpoint,
    @Field(
            "Whether a response may answer the same GET again within one read. Parent streams do by default.")
        @Nullable Boolean useCache,
    @Field(
            value =
                "Other hosts to which a next link may take the credentials, such as *.example.com. When this is set, no host beyond these and the manifest's own ever gets them.",
            orElse = "[]",
            extension = true)
        List<Template> trustedHosts,
    @Field(
            value = "A certificate to show in the TLS handshake, also in requests for tokens.",
            impliedType = "ClientCertificate",
            extension = true,
            takesParameter = false,
            perStream = true)
        @Nullable Certificate clientCertificate) {
  private static final String PAGE_TOKEN = "next_page_token";
  private static final Pattern LEADING_SLASHES = Pattern.compile("^/+");

  public static final List<Class<?>> COMPONENTS =
      List.of(
          RequestOption.class,
          RequestPath.class,
          RequestBody.PlainText.class,
          RequestBody.Form.class,
          RequestBody.JsonObject.class,
          RequestBody.GraphQl.class);

  /** The methods that read data. */
  public enum Method {
    GET,
    POST
  }

  public HttpRequester {
    if (url.source().isEmpty() && urlBase.source().isEmpty() && path.source().isEmpty()) {
      throw Failure.config(location, "HttpRequester needs \"url\"");
    }
    if (Python.truthy(requestBodyJson.literal()) && Python.truthy(requestBodyData.literal())) {
      throw Failure.config(
          location, "set \"request_body_json\" or \"request_body_data\", not both");
    }
  }

  public boolean asksForProperties() {
    return queryProperties != null
        || fetchPropertiesFromEndpoint != null
        || Values.objectOrEmpty(requestParameters.literal()).values().stream()
            .anyMatch(Map.class::isInstance);
  }

  public RequestSender open(Context context) {
    RequestScript script = authenticator instanceof Scripted scripted ? scripted.script() : null;
    return new RequestSender(this, credentials(context), script);
  }

  public Credentials credentials(Context context) {
    if (clientCertificate == null) {
      return ownCredentials(context);
    }
    Supplier<ClientIdentity> identity = clientCertificate.open(context);
    return new CertifiedCredentials(ownCredentials(context.withIdentity(identity)), identity);
  }

  private Credentials ownCredentials(Context context) {
    return authenticator == null
        ? (parts, unused) -> {}
        : authenticator.open(context, url.source().isEmpty() ? urlBase : url);
  }

  /** This one with its credentials, error handler and properties, but the script's requests. */
  public HttpRequester scriptedBy(RequestScript script) {
    return withAuthenticator(new Scripted(this, script));
  }

  /** A component holds only its manifest's fields, so a script travels as its authenticator. */
  private record Scripted(HttpRequester plain, RequestScript script) implements Authenticator {
    @Override
    public Credentials open(Context context, Template baseUrl) {
      return plain.ownCredentials(context);
    }
  }

  public HttpRequester withAuthenticator(Authenticator other) {
    return new HttpRequester(
        location,
        url,
        urlBase,
        path,
        httpMethod,
        other,
        requestParameters,
        requestHeaders,
        requestBody,
        requestBodyJson,
        requestBodyData,
        errorHandler,
        queryProperties,
        fetchPropertiesFromEndpoint,
        useCache,
        trustedHosts,
        clientCertificate);
  }

  /** What the manifest itself puts into a request, beside what other components added. */
  RequestParts render(RequestParts added, Scope scope) {
    RequestParts parts = new RequestParts();
    parts.addAll(
        InjectInto.REQUEST_PARAMETER, NamedValues.query(requestParameters, scope), location);
    parts.addAll(InjectInto.HEADER, NamedValues.verbatim(requestHeaders, scope), location);
    if (requestBody != null) {
      requestBody.addTo(parts, scope);
    } else {
      new RequestBody.JsonObject(requestBodyJson).addTo(parts, scope);
      new RequestBody.Form(requestBodyData).addTo(parts, scope);
    }
    parts.addAll(added, location);
    return parts;
  }

  /** Where a request goes, before its parameters are added. */
  HttpUrl target(RequestParts parts, Scope scope) {
    String base = baseIn(scope);
    String link = parts.path();
    boolean onlyQuery = link.startsWith("?");
    String rest = link.isEmpty() || onlyQuery ? pathIn(scope) : link;
    HttpUrl target = Urls.join(base.strip(), rest);
    if (target != null && onlyQuery) {
      target = target.resolve(link);
    }
    if (target == null) {
      throw Failure.config(
          location,
          "\"%s\" is not a valid http:// or https:// URL"
              .formatted(rest.isEmpty() ? base : base + " + " + rest));
    }
    return target;
  }

  /** Where the first page is, if a response has had a say in this request's URL. Otherwise null. */
  @Nullable HttpUrl home(RequestParts parts, Scope scope) {
    boolean linked =
        !parts.path().isEmpty()
            || (Python.truthy(scope.valueOf(PAGE_TOKEN))
                && (url.mentions(PAGE_TOKEN)
                    || urlBase.mentions(PAGE_TOKEN)
                    || path.mentions(PAGE_TOKEN)));
    return linked ? firstPage(scope) : null;
  }

  @Nullable HttpUrl firstPage(Scope scope) {
    Scope first = scope.with(PAGE_TOKEN, null);
    try {
      return Urls.join(baseIn(first).strip(), pathIn(first));
    } catch (TemplateException neverAskedWithoutAToken) {
      return Urls.join(baseIn(scope).strip(), "");
    }
  }

  private String baseIn(Scope scope) {
    String base = urlBase.urlText(scope);
    String text = base.isEmpty() ? url.urlText(scope) : base;
    // Airbyte's runtime reads it as a Python literal, so published manifests may have it in quotes.
    return Template.literal(text) instanceof String unquoted ? unquoted : text;
  }

  private String pathIn(Scope scope) {
    return LEADING_SLASHES.matcher(path.urlText(scope)).replaceFirst("");
  }
}
