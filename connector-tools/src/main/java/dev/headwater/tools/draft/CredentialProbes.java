package dev.headwater.tools.draft;

import dev.headwater.tools.draft.plan.Plan;
import dev.headwater.tools.draft.plan.RecordSource;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.probe.Page;
import dev.headwater.tools.draft.probe.PlanReader;
import dev.headwater.tools.draft.probe.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the credentials that neither name nor shape gives away: the API refuses their absence. */
record CredentialProbes(PlanReader reader) {
  private static final int MAX_SINGLE_PROBES = 4;
  // Some APIs refuse with 400, or with 200 and a short error in place of the records.
  private static final int MAX_ERROR_LENGTH = 400;
  private static final Pattern REFUSAL =
      Pattern.compile(
          "(?i)un.?auth|not.?auth|authenticat|credential|forbidden|access.?denied|(api|invalid|missing|access).?(key|token)");

  private enum Answer {
    REFUSED,
    NOT_REFUSED,
    UNKNOWN
  }

  /** One probe clears all of them, as it usually does. After a refusal, each must be cleared. */
  List<Slot> among(List<Slot> suspects) {
    if (suspects.isEmpty() || without(suspects) != Answer.REFUSED) {
      return List.of();
    }
    List<Slot> needed = new ArrayList<>(suspects);
    suspects.stream()
        .limit(MAX_SINGLE_PROBES)
        .filter(slot -> without(List.of(slot)) == Answer.NOT_REFUSED)
        .forEach(needed::remove);
    // If none is needed by itself, each can stand in for another.
    return needed.isEmpty() ? suspects : needed;
  }

  private Answer without(List<Slot> slots) {
    Plan plan = Plan.of(RecordSource.WHOLE_RESPONSE);
    for (Slot slot : slots) {
      plan = plan.with(slot, null);
    }
    String names = slots.stream().map(Slot::toString).collect(Collectors.joining(", "));
    Walk walk = reader.read(plan, 1, "A check for credentials, without " + names);
    Page answer = walk.pages().isEmpty() ? walk.refusal() : walk.pages().get(0);
    if (answer == null) {
      return Answer.UNKNOWN;
    }
    boolean isRefused =
        Authentications.isRefusal(answer.status())
            || (answer.text().length() <= MAX_ERROR_LENGTH
                && REFUSAL.matcher(answer.text()).find());
    return isRefused ? Answer.REFUSED : Answer.NOT_REFUSED;
  }
}
