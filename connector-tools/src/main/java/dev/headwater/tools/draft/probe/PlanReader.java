package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Plan;
import dev.headwater.tools.draft.plan.Slot;
import java.util.function.Predicate;

/** Reads an endpoint as a plan says, within a budget of requests. A repeated request is free. */
public interface PlanReader {
  /** Reads up to so many pages. The purpose is shown with each request that this takes. */
  Walk read(Plan plan, int pages, String purpose);

  int probesLeft();

  /** Why no probe is left, as a clause such as "probing is turned off". */
  String whyStopped();

  /**
   * Whether the user's request fixes this value, which then is neither a credential nor an input.
   */
  boolean isConstant(Slot slot);

  /** A reader for the same request that sends nothing, for a reason given as a clause. */
  default PlanReader halted(String reason) {
    return new Offline(reason, this::isConstant);
  }

  /** For an endpoint that is known only from its description. */
  static PlanReader offline(String reason) {
    return new Offline(reason, slot -> true);
  }

  /** Sends nothing. */
  record Offline(String whyStopped, Predicate<Slot> constants) implements PlanReader {
    @Override
    public Walk read(Plan plan, int pages, String purpose) {
      return Walk.NOT_SENT;
    }

    @Override
    public int probesLeft() {
      return 0;
    }

    @Override
    public boolean isConstant(Slot slot) {
      return constants.test(slot);
    }
  }
}
