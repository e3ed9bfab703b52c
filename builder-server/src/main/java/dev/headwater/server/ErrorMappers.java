package dev.headwater.server;

import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.headwater.engine.PythonCode;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.server.api.ApiError;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.Position;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.sync.file.ConnectionFile;
import dev.headwater.sync.schedule.ScheduleError;
import jakarta.inject.Singleton;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Gives every failed call an {@link ApiError}. */
@Singleton
public class ErrorMappers {
  private final Workspace workspace;

  ErrorMappers(Workspace workspace) {
    this.workspace = workspace;
  }

  @ServerExceptionMapper
  public RestResponse<ApiError> refused(ApiException refusal) {
    return answer(refusal.error().code().status(), refusal.error());
  }

  @ServerExceptionMapper
  public RestResponse<ApiError> failed(Failure failure) {
    if (failure.code() == ScheduleError.NOT_FOUND) {
      return refused(ApiException.notFound(failure.reason()));
    } else if (failure.code() == ScheduleError.ALREADY_RUNNING) {
      return refused(new ApiException(ErrorCode.BUSY, failure.reason()));
    }
    Location place = failure.location();
    Position position = null;
    if (place != null) {
      String own = place.file().endsWith(PythonCode.FILE) ? PythonCode.FILE : Workspace.MANIFEST;
      boolean isOwn = place.file().startsWith(workspace.root().toString());
      if (place.file().endsWith(ConnectionFile.SUFFIX)) {
        own = place.file().substring(place.file().lastIndexOf('/') + 1);
      }
      position = new Position(isOwn ? own : place.file(), place.line(), place.column());
    }
    return answer(400, new ApiError(ErrorCode.INVALID, failure.reason(), position, null));
  }

  @ServerExceptionMapper({WebApplicationException.class, MismatchedInputException.class})
  public RestResponse<ApiError> unroutable(Exception thrown) {
    int status =
        thrown instanceof WebApplicationException known ? known.getResponse().getStatus() : 400;
    String message =
        switch (status) {
          case 404 -> "There is no such route.";
          case 405 -> "This route does not take this method.";
          case 406, 415 -> "This route does not take or give this content type.";
          default -> "The body is not the JSON that this route takes.";
        };
    ErrorCode code = status == 404 ? ErrorCode.NOT_FOUND : ErrorCode.INVALID;
    return answer(
        status, new ApiError(code, message + " /api/openapi describes the API.", null, null));
  }

  /**
   * The caller hung up, or was cut off at the limit on bodies. Nobody is left to read a message.
   */
  @ServerExceptionMapper
  public RestResponse<Void> cutOff(IOException unused) {
    return RestResponse.status(400);
  }

  @ServerExceptionMapper
  public RestResponse<ApiError> broke(Throwable thrown) {
    Logger.getLogger(ErrorMappers.class).error("A call failed", thrown);
    return refused(
        new ApiException(
            ErrorCode.INTERNAL,
            "Headwater failed unexpectedly. The server's output has the details."));
  }

  private static RestResponse<ApiError> answer(int status, ApiError error) {
    return RestResponse.ResponseBuilder.<ApiError>create(status)
        .entity(error)
        .type(MediaType.APPLICATION_JSON_TYPE)
        .build();
  }
}
