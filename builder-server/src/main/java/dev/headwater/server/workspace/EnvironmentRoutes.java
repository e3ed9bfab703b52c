package dev.headwater.server.workspace;

import dev.headwater.server.api.WorkspaceApi.EnvironmentNames;
import dev.headwater.server.api.WorkspaceApi.NewEnvironment;
import dev.headwater.server.api.WorkspaceApi.TestValues;
import dev.headwater.server.api.WorkspaceApi.ValueChanges;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;

@Path("/api")
public class EnvironmentRoutes {
  private final Environments environments;

  EnvironmentRoutes(Environments environments) {
    this.environments = environments;
  }

  @GET
  @Path("connectors/{name}/environments")
  @Operation(summary = "List a connector's environments")
  public EnvironmentNames listEnvironments(@RestPath String name) {
    return environments.names(name);
  }

  @POST
  @Path("connectors/{name}/environments")
  @Operation(summary = "Create an environment")
  public EnvironmentNames createEnvironment(@RestPath String name, NewEnvironment environment) {
    return environments.create(name, environment);
  }

  @DELETE
  @Path("connectors/{name}/environments/{environment}")
  @Operation(summary = "Delete an environment for good")
  public EnvironmentNames deleteEnvironment(@RestPath String name, @RestPath String environment) {
    return environments.delete(name, environment);
  }

  @POST
  @Path("connectors/{name}/environments/{environment}/values")
  @Operation(summary = "Change test values, and read those that may be shown")
  public TestValues changeValues(
      @RestPath String name, @RestPath String environment, ValueChanges changes) {
    return environments.change(name, environment, changes);
  }
}
