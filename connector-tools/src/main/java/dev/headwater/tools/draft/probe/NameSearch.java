package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Plan;
import dev.headwater.tools.draft.plan.Slot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the parameter under which an API takes a value. Most APIs ignore what they do not know, so
 * one request can rule out many names, and halving finds the one that has an effect. An API that
 * refuses unknown names often lists those that it knows.
 *
 * @param <T> what a parameter is confirmed as
 */
final class NameSearch<T> {
  private static final String UNKNOWN_NAME = "headwater_probe";
  private static final int MAX_ADDED_CHARACTERS = 4_000;
  private static final int GUESSES_AT_A_STRICT_API = 6;
  private static final int SHOWN_NAMES = 3;

  /**
   * What is sent.
   *
   * @param isIgnored whether a page shows that the value had no effect
   * @param neighbor a slot beside which new ones belong
   */
  record Question(
      Plan plan,
      Object value,
      Predicate<Page> isIgnored,
      @Nullable Slot neighbor,
      String purpose) {}

  private final Prober prober;
  private final Question question;
  private final BiFunction<Slot, Walk, @Nullable T> confirm;
  private final Set<Slot> tried = new HashSet<>();
  private final Set<Slot> answered = new HashSet<>();
  private @Nullable T found;
  private boolean cutShort;

  /** Confirming gets each slot that had an effect or was refused, with the API's answer. */
  NameSearch(Prober prober, Question question, BiFunction<Slot, Walk, @Nullable T> confirm) {
    this.prober = prober;
    this.question = question;
    this.confirm = confirm;
  }

  /** Tries each of the likely slots by itself, and then the others together. */
  @Nullable T among(List<Slot> likely, List<Slot> others) {
    likely.forEach(slot -> tryAlone(slot));
    List<Slot> rest = untried(Stream.concat(namedByApi().stream(), others.stream()).toList());
    if (!isStrict()) {
      int perRequest = MAX_ADDED_CHARACTERS / (question.value().toString().length() + 20);
      tryTogether(rest.subList(0, Math.min(rest.size(), Math.max(1, perRequest))), false);
    }
    if (isStrict()) {
      List<Slot> named = untried(namedByApi());
      others.stream().filter(named::contains).limit(2).forEach(this::tryAlone);
      tryTogether(untried(named), false);
      if (prober.refusals().named().stream().noneMatch(prober.parameters().names()::contains)) {
        untried(others).stream().limit(GUESSES_AT_A_STRICT_API).forEach(this::tryAlone);
      }
    }
    return found;
  }

  boolean hasTried(Slot slot) {
    return answered.contains(slot);
  }

  /** Whether the budget ended the search. */
  boolean wasCutShort() {
    return cutShort && found == null;
  }

  /** Returns whether the API ignored them all. */
  private boolean tryTogether(List<Slot> slots, boolean knownToMatter) {
    if (slots.size() <= 1) {
      return slots.isEmpty() || tryAlone(slots.get(0));
    }
    if (!knownToMatter) {
      boolean wasStrict = isStrict();
      Walk walk = send(slots);
      if (walk == null || isIgnored(walk)) {
        tried.addAll(slots);
        return walk != null;
      } else if (walk.failed() && !wasStrict && refusesUnknownNames()) {
        return false;
      }
    }
    int half = slots.size() / 2;
    boolean firstIgnored = tryTogether(slots.subList(0, half), false);
    tryTogether(slots.subList(half, slots.size()), firstIgnored);
    return false;
  }

  private boolean tryAlone(Slot slot) {
    Walk walk = tried.add(slot) ? send(List.of(slot)) : null;
    if (walk == null || isIgnored(walk)) {
      return walk != null;
    }
    if (walk.refusal() != null) {
      prober.refusals().learn(walk.refusal(), slot.lastName());
    }
    found = confirm.apply(slot, walk);
    return false;
  }

  /** Null if the search is over. */
  private @Nullable Walk send(List<Slot> slots) {
    if (found != null) {
      return null;
    }
    Map<Slot, Object> values = new LinkedHashMap<>();
    slots.forEach(slot -> values.put(slot, prober.parameters().typed(slot, question.value())));
    Walk walk =
        prober.spareProbes() == 0
            ? Walk.NOT_SENT
            : prober.read(
                question.plan().with(values), 1, question.purpose() + " " + listed(slots));
    cutShort |= walk.ending() == Walk.Ending.OUT_OF_PROBES;
    if (cutShort) {
      return null;
    }
    answered.addAll(slots);
    if (isIgnored(walk)) {
      prober.ignored().addAll(slots);
    }
    return walk;
  }

  static String listed(List<Slot> slots) {
    String first =
        slots.stream().limit(SHOWN_NAMES).map(Slot::toString).collect(Collectors.joining(", "));
    int more = slots.size() - SHOWN_NAMES;
    return more > 0 ? first + " or " + more + " more" : first;
  }

  private boolean refusesUnknownNames() {
    Refusals refusals = prober.refusals();
    if (refusals.strict() == null && prober.spareProbes() > 0) {
      Slot unknown = prober.parameters().named(UNKNOWN_NAME);
      Page refusal =
          prober
              .read(
                  question.plan().with(unknown, "1"), 1, "Whether an unknown parameter is refused")
              .refusal();
      refusals.setStrict(refusal != null);
      if (refusal != null) {
        refusals.learn(refusal, UNKNOWN_NAME);
      }
    }
    return isStrict();
  }

  private boolean isStrict() {
    return Boolean.TRUE.equals(prober.refusals().strict());
  }

  private boolean isIgnored(Walk walk) {
    Page page = walk.first();
    return page != null && question.isIgnored().test(page);
  }

  private List<Slot> namedByApi() {
    List<Slot> slots =
        new ArrayList<>(prober.parameters().added(prober.refusals().named(), question.neighbor()));
    slots.removeAll(question.plan().settings().keySet());
    return slots;
  }

  private List<Slot> untried(List<Slot> slots) {
    return slots.stream().filter(slot -> !tried.contains(slot)).distinct().toList();
  }
}
