package dev.headwater.auth;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplateTree;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.Credentials;
import dev.headwater.run.Context;
import dev.headwater.template.Template;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Component("Gets an OAuth 2.0 access token from a token endpoint, and renews it when it expires.")
record OAuthAuthenticator(
    Location location,
    @Field("The URL that issues access tokens. Without it, access_token_value is always used.")
        @Nullable Template tokenRefreshEndpoint,
    @Field(value = "The application's id.", keepsEmpty = true) @Nullable Template clientId,
    @Field(value = "The application's secret.", keepsEmpty = true) @Nullable Template clientSecret,
    @Field(value = "The refresh token.", keepsEmpty = true) @Nullable Template refreshToken,
    @Field(
            value = "The grant, such as refresh_token or client_credentials.",
            orElse = "refresh_token")
        Template grantType,
    @Field(value = "The scopes to ask for.", orElse = "[]") List<String> scopes,
    @Field(
            value =
                "The provider's page where a user gives consent, also called the authorization endpoint. Only the IDE opens it.",
            extension = true)
        @Nullable Template consentUrl,
    @Field(value = "More form fields for the token request.", orElse = "{}")
        TemplateTree refreshRequestBody,
    @Field(
            value =
                "Headers for the token request. With Authorization among them, the client's id and secret stay out of the form.",
            orElse = "{}")
        TemplateTree refreshRequestHeaders,
    @Field("Whether the token request's fields go into its query, not its body.")
        boolean sendRefreshRequestAsQueryParams,
    @Field(value = "The client id's name in the token request.", orElse = "client_id")
        Template clientIdName,
    @Field(value = "The client secret's name in the token request.", orElse = "client_secret")
        Template clientSecretName,
    @Field(value = "The refresh token's name in the token request.", orElse = "refresh_token")
        Template refreshTokenName,
    @Field(value = "The grant's name in the token request.", orElse = "grant_type")
        Template grantTypeName,
    @Field(value = "The access token's key in the response, at any depth.", orElse = "access_token")
        Template accessTokenName,
    @Field(
            value = "The key of the token's lifetime in the response, at any depth.",
            orElse = "expires_in")
        Template expiresInName,
    @Field(
            value =
                "If set, the response gives the time of expiry in this format, not the seconds left.",
            orElse = "")
        String tokenExpiryDateFormat,
    @Field(value = "An access token to use until token_expiry_date.", orElse = "")
        Template accessTokenValue,
    @Field(value = "When access_token_value expires.", orElse = "") Template tokenExpiryDate,
    @Field(value = RefreshErrors.STATUSES, orElse = "[]")
        List<Integer> refreshTokenErrorStatusCodes,
    @Field(value = RefreshErrors.KEY, orElse = "") String refreshTokenErrorKey,
    @Field(value = RefreshErrors.VALUES, orElse = "[]") List<String> refreshTokenErrorValues,
    @Field("Saves new tokens to the config, for APIs whose refresh tokens work only once.")
        @Nullable RefreshTokenUpdater refreshTokenUpdater,
    @Field("Signs the assertion.") @Nullable JwtAuthenticator profileAssertion,
    @Field("Whether the token request sends only the JWT bearer grant and a signed assertion.")
        boolean useProfileAssertion)
    implements Authenticator {
  OAuthAuthenticator {
    if (useProfileAssertion && profileAssertion == null) {
      throw Failure.config(location, "\"use_profile_assertion\" needs a \"profile_assertion\"");
    }
    if (refreshTokenUpdater == null && !useProfileAssertion) {
      if (clientId == null || clientSecret == null) {
        throw Failure.config(
            location, "OAuthAuthenticator needs \"client_id\" and \"client_secret\"");
      }
      if (refreshToken == null && grantType.source().equals("refresh_token")) {
        throw Failure.config(
            location, "OAuthAuthenticator needs \"refresh_token\", or another \"grant_type\"");
      }
    }
  }

  @Override
  public Credentials open(Context context, Template baseUrl) {
    return new OAuthCredentials(this, context);
  }

  RefreshErrors refreshErrors() {
    RefreshErrors own =
        new RefreshErrors(
            refreshTokenErrorStatusCodes, refreshTokenErrorKey, refreshTokenErrorValues);
    return (refreshTokenUpdater == null ? own : refreshTokenUpdater.refreshErrors().or(own))
        .or(RefreshErrors.USUAL);
  }
}
