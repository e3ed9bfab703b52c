package dev.headwater.sync.temporal;

import com.fasterxml.jackson.databind.DeserializationFeature;
import dev.headwater.failure.Failure;
import dev.headwater.sync.schedule.ScheduleError;
import io.grpc.StatusRuntimeException;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionRequest;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionResponse;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.client.schedules.ScheduleClient;
import io.temporal.client.schedules.ScheduleClientOptions;
import io.temporal.common.converter.DataConverter;
import io.temporal.common.converter.DefaultDataConverter;
import io.temporal.common.converter.JacksonJsonPayloadConverter;
import io.temporal.serviceclient.RpcRetryOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The clients of one Temporal namespace. */
final class Cluster implements AutoCloseable {
  static final String API_KEY_VARIABLE = "TEMPORAL_API_KEY";

  /** It lets an older release read what a newer one has added fields to. */
  static final DataConverter PAYLOADS =
      DefaultDataConverter.newDefaultInstance()
          .withPayloadConverterOverrides(
              new JacksonJsonPayloadConverter(
                  JacksonJsonPayloadConverter.newDefaultObjectMapper()
                      .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)));

  private final String address;
  private final String namespace;
  private final WorkflowServiceStubs stubs;
  private final WorkflowClient workflows;
  private final ScheduleClient schedules;

  /**
   * Connects, and throws a failure if that does not work.
   *
   * @param options as {@link TemporalFlags} gives them
   * @param patience how long a call is tried again while the cluster is away
   */
  Cluster(
      Map<String, String> options,
      Map<String, String> environment,
      String identity,
      Duration patience) {
    address = options.getOrDefault("address", "");
    namespace = options.getOrDefault("namespace", "default");
    if (!address.matches("([\\w.-]+|\\[[\\p{XDigit}:.]+]):[0-9]{1,5}")
        || Integer.parseInt(address.replaceFirst(".*:", "")) > 65_535) {
      throw Failure.config(null, "--temporal takes HOST:PORT, such as temporal.example.com:7233");
    }
    WorkflowServiceStubsOptions.Builder service =
        WorkflowServiceStubsOptions.newBuilder()
            .setTarget(address)
            .setConnectionBackoffResetFrequency(Duration.ofSeconds(2))
            .setRpcRetryOptions(
                RpcRetryOptions.newBuilder().setExpiration(patience).validateBuildWithDefaults());
    Credentials.apply(options, environment, service);
    stubs = WorkflowServiceStubs.newServiceStubs(service.build());
    workflows =
        WorkflowClient.newInstance(
            stubs,
            WorkflowClientOptions.newBuilder()
                .setNamespace(namespace)
                .setIdentity(identity)
                .setDataConverter(PAYLOADS)
                .build());
    schedules =
        ScheduleClient.newInstance(
            stubs,
            ScheduleClientOptions.newBuilder()
                .setNamespace(namespace)
                .setIdentity(identity)
                .setDataConverter(PAYLOADS)
                .build());
    try {
      check();
    } catch (Failure unusable) {
      close();
      throw unusable;
    }
  }

  WorkflowClient workflows() {
    return workflows;
  }

  ScheduleClient schedules() {
    return schedules;
  }

  /** Throws a failure if the namespace cannot be used now. */
  void check() {
    try {
      stubs
          .blockingStub()
          .describeNamespace(DescribeNamespaceRequest.newBuilder().setNamespace(namespace).build());
    } catch (StatusRuntimeException refused) {
      throw isNotFound(refused)
          ? Failure.config(
              null,
              "%s has no namespace \"%s\"; create it, or name another".formatted(this, namespace))
          : explain(refused);
    }
  }

  /** Null if Temporal does not know the workflow, or no longer. */
  @Nullable DescribeWorkflowExecutionResponse describe(WorkflowExecution execution) {
    try {
      return stubs
          .blockingStub()
          .describeWorkflowExecution(
              DescribeWorkflowExecutionRequest.newBuilder()
                  .setNamespace(namespace)
                  .setExecution(execution)
                  .build());
    } catch (StatusRuntimeException refused) {
      if (isNotFound(refused)) {
        return null;
      }
      throw refused;
    }
  }

  static boolean isNotFound(RuntimeException thrown) {
    return io.grpc.Status.fromThrowable(thrown).getCode() == io.grpc.Status.Code.NOT_FOUND;
  }

  /** Words what a call has thrown for the user. */
  Failure explain(RuntimeException thrown) {
    if (thrown instanceof Failure failure) {
      return failure;
    }
    io.grpc.Status status = io.grpc.Status.fromThrowable(thrown);
    Throwable cause = status.getCause();
    while (cause != null && cause.getCause() != null) {
      cause = cause.getCause();
    }
    String reason =
        String.valueOf(cause == null ? status.getDescription() : cause.getMessage())
            .replaceFirst("(?s)\\n.*|(?<=not an SSL/TLS record).*", "");
    String text =
        switch (status.getCode()) {
          case UNAUTHENTICATED, PERMISSION_DENIED ->
              "%s refuses this client (%s); check its API key or certificate, and the namespace";
          case UNAVAILABLE, DEADLINE_EXCEEDED ->
              "cannot reach %s (%s); check that it runs there, and the settings for TLS";
          default -> "a call to %s failed (%s)";
        };
    return new Failure(ScheduleError.UNAVAILABLE, null, text.formatted(this, reason));
  }

  @Override
  public void close() {
    stubs.shutdownNow();
  }

  @Override
  public String toString() {
    return "Temporal at " + address;
  }
}
