package dev.headwater.server.metrics;

import dev.headwater.sync.schedule.Metrics;
import dev.headwater.sync.schedule.Scheduler;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Answers in the text format, which every version of Prometheus accepts. */
@Path("/q/metrics")
public final class MetricsRoutes {
  private final Scheduler scheduler;

  MetricsRoutes(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  @GET
  @Operation(hidden = true)
  public Response metrics() {
    return Response.ok(Metrics.text(scheduler.connections()), Metrics.CONTENT_TYPE).build();
  }
}
