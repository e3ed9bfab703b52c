package dev.headwater.server.api;

/** Ends a call with an {@link ApiError}. */
public final class ApiException extends RuntimeException {
  private final transient ApiError error;

  public ApiException(ApiError error) {
    super(error.message(), null, false, false);
    this.error = error;
  }

  public ApiException(ErrorCode code, String message) {
    this(new ApiError(code, message, null, null));
  }

  public static ApiException invalid(String message) {
    return new ApiException(ErrorCode.INVALID, message);
  }

  public static ApiException notFound(String message) {
    return new ApiException(ErrorCode.NOT_FOUND, message);
  }

  public static void requireWithin(String name, int limit, int highest) {
    if (limit < 1 || limit > highest) {
      throw invalid(
          "The limit on %s must be from 1 to %d, not %d.".formatted(name, highest, limit));
    }
  }

  public ApiError error() {
    return error;
  }
}
