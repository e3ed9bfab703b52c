package dev.headwater.server.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.server.api.PythonApi.ComponentsEdit;
import dev.headwater.server.api.PythonApi.ComponentsText;
import dev.headwater.server.api.PythonApi.Consent;
import dev.headwater.server.api.PythonApi.TrustedVersion;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** A connector's components.py. None of these routes runs it. */
@Path("/api")
public class ComponentsRoutes {
  private final ComponentsStore components;

  ComponentsRoutes(ComponentsStore components) {
    this.components = components;
  }

  @GET
  @Path("connectors/{name}/components")
  @Operation(summary = "Read components.py, and tell whether it is trusted")
  public ComponentsText getComponents(@RestPath String name) {
    return components.read(name);
  }

  @POST
  @Path("connectors/{name}/components")
  @Operation(summary = "Add a components.py with an example in it")
  public ComponentsText addComponents(@RestPath String name) {
    return components.add(name);
  }

  @PUT
  @Path("connectors/{name}/components")
  @Operation(summary = "Save components.py atomically, unless another version is on disk")
  public ComponentsText saveComponents(@RestPath String name, ComponentsEdit edit) {
    return components.save(name, edit);
  }

  @DELETE
  @Path("connectors/{name}/components")
  @Operation(summary = "Delete components.py, unless another version is on disk")
  public ComponentsText deleteComponents(
      @RestPath String name, @RestQuery @Nullable String baseVersion) {
    return components.delete(name, requireNonNullElse(baseVersion, ""));
  }

  @POST
  @Path("connectors/{name}/trust")
  @Operation(summary = "Allow a text to run as the connector's components.py")
  public TrustedVersion trustComponents(@RestPath String name, Consent consent) {
    return components.trust(name, consent.text());
  }
}
