package dev.headwater.server.workspace;

import dev.headwater.server.api.WorkspaceApi.EnvironmentNames;
import dev.headwater.server.api.WorkspaceApi.NewEnvironment;
import dev.headwater.server.api.WorkspaceApi.TestValues;
import dev.headwater.server.api.WorkspaceApi.ValueChanges;
import dev.headwater.server.api.WorkspaceApi.ValueMove;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;

@Path("/api")
public class EnvironmentRoutes {
  private final Environments environments;
  private final EnvironmentList list;
  private final OpenDatabases databases;

  EnvironmentRoutes(Environments environments, EnvironmentList list, OpenDatabases databases) {
    this.environments = environments;
    this.list = list;
    this.databases = databases;
  }

  @GET
  @Path("connectors/{name}/environments")
  @Operation(summary = "List a connector's environments")
  public EnvironmentNames listEnvironments(@RestPath String name) {
    return list.of(name);
  }

  @POST
  @Path("connectors/{name}/environments")
  @Operation(summary = "Create an environment")
  public EnvironmentNames createEnvironment(@RestPath String name, NewEnvironment environment) {
    return list.create(name, environment);
  }

  @DELETE
  @Path("connectors/{name}/environments/{environment}")
  @Operation(summary = "Delete an environment, and set its synced database aside")
  public EnvironmentNames deleteEnvironment(@RestPath String name, @RestPath String environment) {
    return databases.whileClosed(
        environments.idOf(name, environment), () -> list.delete(name, environment));
  }

  @POST
  @Path("connectors/{name}/environments/{environment}/values")
  @Operation(summary = "Change test values, and read those that may be shown")
  public TestValues changeValues(
      @RestPath String name, @RestPath String environment, ValueChanges changes) {
    return environments.change(name, environment, changes);
  }

  @POST
  @Path("connectors/{name}/move-values")
  @Operation(summary = "Move a renamed input's test values, in every environment")
  public void moveValues(@RestPath String name, ValueMove move) {
    environments.move(name, move);
  }
}
