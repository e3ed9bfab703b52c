package dev.headwater.manifest;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;

/** A component that is valid in a manifest but cannot run here. It fails only its own stream. */
public final class UnsupportedComponent extends Failure {
  UnsupportedComponent(Location location, String reason) {
    super(Kind.CONFIG_ERROR, location, reason);
  }
}
