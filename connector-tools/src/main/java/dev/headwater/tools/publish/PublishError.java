package dev.headwater.tools.publish;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Failure.Kind;

/**
 * The refusals that a user can overcome. Their text says what happened, and each front end adds the
 * flag or the button that deals with it.
 */
public enum PublishError implements Failure.Code {
  /** The registry does not speak HTTPS. */
  PLAIN_HTTP,
  /** The base image cannot be pulled, which a local base need not be. */
  BASE_UNAVAILABLE,
  /** The version is published already. */
  VERSION_TAKEN,
  /** There is a breaking change without a major step. */
  BREAKING_CHANGE,
  /** The connector or the registry is no longer as the reviewed plan found it. */
  PLAN_OUTDATED;

  @Override
  public Kind kind() {
    return Kind.CONFIG_ERROR;
  }
}
