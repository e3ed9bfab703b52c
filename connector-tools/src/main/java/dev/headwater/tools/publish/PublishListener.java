package dev.headwater.tools.publish;

/** Hears how a publication goes. Calls may come from any thread. */
public interface PublishListener {
  /** The plan, before anything is built, and also if it stops the publication. */
  default void planned(ReleasePlan plan) {}

  /** Something that does not stop the publication, and that the plan could not know. */
  default void warned(String warning) {}

  /** A step begins. */
  default void started(String step) {}

  /** How much of the last step is done, from 0 to 1. Only the long ones say. */
  default void advanced(double share) {}
}
