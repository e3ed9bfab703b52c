package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Field;
import dev.headwater.tools.draft.plan.Field.Origin;
import dev.headwater.tools.draft.plan.Slot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The parameters under which an API might take back the token in a field. */
record TokenNames(Experiment experiment, Field field) {
  private static final String QUALIFIERS = "x|next|end|last|new";
  private static final List<String> USUAL =
      List.of(
          "cursor",
          "after",
          "page token",
          "next token",
          "start cursor",
          "starting after",
          "since",
          "continuation",
          "marker",
          "pagination token",
          "token",
          "next");
  private static final List<String> USUAL_FOR_KEYS = List.of("start key", "exclusive start key");

  /** Most APIs read these as numbers and refuse a token, and each refusal costs probes. */
  static final List<String> USUALLY_NUMBERS = List.of("start", "page", "from", "offset");

  /** Those that the API names, then those made from the field's name, then the usual ones. */
  List<Slot> slots() {
    List<String> given = new ArrayList<>(experiment.prober().declared().keySet());
    given.addAll(experiment.envelope().linkedParameters().keySet());
    List<String> names =
        new ArrayList<>(given.stream().filter(name -> isRelated(name, field)).toList());
    String own = field.lastName().replaceFirst("^@", "");
    List<String> words =
        Names.words(own).stream().filter(word -> !word.matches(QUALIFIERS)).toList();
    names.addAll(words.isEmpty() ? List.of("cursor") : sameNames(words, own));
    names.addAll(experiment.envelope().emptyFields());
    if (field.origin() == Origin.BODY) {
      names.add(own);
    }

    names.addAll(
        experiment.spelled(Stream.concat(Stream.of(own), variants(words).stream()).toList()));
    names.addAll(given);
    boolean isObject = experiment.envelope().get(field) instanceof Map<?, ?>;
    names.addAll(isObject ? experiment.spelled(USUAL_FOR_KEYS) : List.of());
    names.addAll(experiment.inFamilyOfSize("token", "cursor", "after", own));
    names.addAll(experiment.spelled(USUAL));
    List<Slot> slots = new ArrayList<>(experiment.slotsFor(names));
    // A POST may take its query in the body and its position in the URL.
    slots.addAll(experiment.parameters().addedToQuery(names.subList(0, isObject ? 0 : 1)));
    if (field.origin() == Origin.HEADER) {
      slots.add(Math.min(1, slots.size()), Slot.of(Slot.Place.HEADER, own));
      slots.add(Slot.of(Slot.Place.HEADER, own.replaceFirst("(?i)next-?(?=.)", "")));
    }
    slots.remove(experiment.size());
    return slots;
  }

  static boolean isRelated(String parameter, Field field) {
    return Names.NEXT.fits(parameter)
        || Names.TOKEN.fits(parameter)
        || (!Collections.disjoint(Names.words(parameter), Names.words(field.lastName()))
            && !Names.SIZE.fits(parameter));
  }

  /** The field's name without a word such as "next", spelled as the API might spell it. */
  private List<String> sameNames(List<String> words, String own) {
    List<String> names = new ArrayList<>();
    experiment.inFamilyOfSize(words.get(words.size() - 1)).stream()
        .filter(name -> name.matches(".*\\W.*"))
        .forEach(names::add);
    String stem = String.join(" ", words);
    names.addAll(experiment.spelled(List.of(stem)));
    names.addAll(Names.spellings(stem, List.of(own)));
    return names;
  }

  /** The name without its first words, which may be the vendor's, or with one that says "go on". */
  private static List<String> variants(List<String> words) {
    List<String> variants = new ArrayList<>();
    for (int first = 1; first < words.size(); first++) {
      variants.add(String.join(" ", words.subList(first, words.size())));
    }
    if (!words.isEmpty()) {
      variants.add(words.get(0));
      Stream.of("start", "page", "after", "since", "from")
          .forEach(word -> variants.add(word + " " + String.join(" ", words)));
    }
    return variants;
  }
}
