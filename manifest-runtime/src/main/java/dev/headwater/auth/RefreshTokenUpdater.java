package dev.headwater.auth;

import dev.headwater.manifest.Field;
import dev.headwater.run.Run;
import dev.headwater.time.DatetimeFormat;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Python;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where in the config an OAuth authenticator keeps its tokens. */
record RefreshTokenUpdater(
    @Field(
            value = "The refresh token's name in the token request and its response.",
            orElse = "refresh_token")
        String refreshTokenName,
    @Field(
            value = "Where the config keeps the access token.",
            orElse = "[\"credentials\", \"access_token\"]")
        List<String> accessTokenConfigPath,
    @Field(
            value = "Where the config keeps the refresh token.",
            orElse = "[\"credentials\", \"refresh_token\"]")
        List<String> refreshTokenConfigPath,
    @Field(
            value = "Where the config keeps the time of expiry.",
            orElse = "[\"credentials\", \"token_expiry_date\"]")
        List<String> tokenExpiryDateConfigPath,
    @Field(value = RefreshErrors.STATUSES, orElse = "[]")
        List<Integer> refreshTokenErrorStatusCodes,
    @Field(value = RefreshErrors.KEY, orElse = "") String refreshTokenErrorKey,
    @Field(value = RefreshErrors.VALUES, orElse = "[]") List<String> refreshTokenErrorValues) {

  static String read(List<String> path, Run run) {
    Object value = FieldPath.of(path).first(run.config());
    return value == null ? "" : Python.str(value);
  }

  private static String isoFormat(OffsetDateTime time) {
    return DatetimeFormat.of(
            time.getNano() == 0 ? "%Y-%m-%dT%H:%M:%S%:z" : "%Y-%m-%dT%H:%M:%S.%f%:z")
        .format(time);
  }

  RefreshErrors refreshErrors() {
    return new RefreshErrors(
        refreshTokenErrorStatusCodes, refreshTokenErrorKey, refreshTokenErrorValues);
  }

  /** Announces the new config at once: the old refresh token is spent from now on. */
  void save(String accessToken, @Nullable Object refreshToken, OffsetDateTime expiry, Run run) {
    run.config()
        .change(
            config -> {
              FieldPath.of(accessTokenConfigPath).put(config, accessToken);
              FieldPath.of(tokenExpiryDateConfigPath).put(config, isoFormat(expiry));
              if (Python.truthy(refreshToken)) {
                FieldPath.of(refreshTokenConfigPath).put(config, refreshToken);
              }
            });
    run.announceConfig();
  }
}
