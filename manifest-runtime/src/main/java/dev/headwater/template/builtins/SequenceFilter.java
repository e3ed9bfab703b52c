package dev.headwater.template.builtins;

import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.Comparisons;
import dev.headwater.template.python.Dicts;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.Limits;
import dev.headwater.template.python.Numbers;
import dev.headwater.template.python.Operator;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Sequences;
import dev.headwater.template.python.Signature;
import dev.headwater.template.python.Texts;
import dev.headwater.template.python.Tuple;
import dev.headwater.template.python.Undefined;
import dev.headwater.template.python.View;
import dev.headwater.value.Python;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Jinja's filters over the items of something. Text compares without case unless asked. */
enum SequenceFilter implements Builtin {
  LENGTH(""),
  LIST(""),
  FIRST(""),
  LAST(""),
  RANDOM(""),
  REVERSE(""),
  JOIN("d? attribute?"),
  SUM("attribute? start?"),
  MIN("case_sensitive? attribute?"),
  MAX("case_sensitive? attribute?"),
  SORT("reverse? case_sensitive? attribute?"),
  UNIQUE("case_sensitive? attribute?"),
  GROUPBY("attribute default? case_sensitive?"),
  BATCH("linecount fill_with?"),
  SLICE("slices fill_with?"),
  MAP("*"),
  SELECT("*"),
  REJECT("*"),
  SELECTATTR("*"),
  REJECTATTR("*");

  private static final Signature MAP_BY_ATTRIBUTE = new Signature("map", "attribute default?");

  private final String parameters;

  SequenceFilter(String parameters) {
    this.parameters = parameters;
  }

  @Override
  public String parameters() {
    return parameters;
  }

  @Override
  public @Nullable Object apply(
      @Nullable Object subject, Arguments arguments, Evaluation evaluation) {
    return switch (this) {
      case LENGTH -> (long) Sequences.length(subject);
      case LIST -> Sequences.copy(subject);
      case FIRST, LAST, RANDOM -> pick(Sequences.items(subject));
      case REVERSE -> subject instanceof String text ? Splitting.reverse(text) : reversed(subject);
      case JOIN ->
          Texts.join(Texts.str(arguments.get(0, "")), pluck(subject, arguments.get(1), null));
      case SUM -> sum(pluck(subject, arguments.get(0), null), arguments.get(1, 0L), evaluation);
      case MIN, MAX ->
          Sequences.items(subject).isEmpty()
              ? noItem()
              : new SortKey(arguments.get(1), arguments.flag(0), null)
                  .extreme(Sequences.items(subject), this == MAX);
      case SORT ->
          new SortKey(arguments.get(2), arguments.flag(1), null)
              .sort(Sequences.items(subject), arguments.flag(0));
      case UNIQUE -> unique(subject, new SortKey(arguments.get(1), arguments.flag(0), null));
      case GROUPBY ->
          groups(subject, new SortKey(arguments.get(0), arguments.flag(2), arguments.get(1)));
      case BATCH ->
          batches(Sequences.items(subject), positive(arguments.integer(0)), arguments.get(1));
      case SLICE ->
          columns(Sequences.items(subject), positive(arguments.integer(0)), arguments.get(1));
      case MAP -> View.generator(map(itemsOrNone(subject), arguments, evaluation));
      case SELECT, REJECT, SELECTATTR, REJECTATTR ->
          View.generator(select(itemsOrNone(subject), arguments, evaluation));
    };
  }

  /** Mapping and selecting take anything false, None included, for empty. */
  private static List<?> itemsOrNone(@Nullable Object subject) {
    return Python.truthy(subject) ? Sequences.items(subject) : List.of();
  }

  private static Undefined noItem() {
    return Undefined.named("an item of an empty sequence");
  }

  private @Nullable Object pick(List<?> items) {
    if (items.isEmpty()) {
      return noItem();
    }
    return items.get(
        this == FIRST
            ? 0
            : this == LAST ? items.size() - 1 : ThreadLocalRandom.current().nextInt(items.size()));
  }

  private static Object reversed(@Nullable Object subject) {
    List<@Nullable Object> items = Sequences.copy(subject);
    Collections.reverse(items);
    return subject instanceof View view && view.isGenerator() ? items : View.generator(items);
  }

  private static List<@Nullable Object> pluck(
      @Nullable Object subject, @Nullable Object path, @Nullable Object fallback) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Object item : Sequences.items(subject)) {
      values.add(Members.path(item, path, fallback));
    }
    return values;
  }

  private static @Nullable Object sum(
      List<?> items, @Nullable Object start, Evaluation evaluation) {
    Object total = start;
    double lost = 0;
    for (Object item : items) {
      Object next = evaluation.built(Operator.ADD.apply(total, item));
      if (Numbers.isFloat(total) && Numbers.isFloat(item)) {
        lost += roundingError(Numbers.toDouble(total), Numbers.toDouble(item));
      }
      total = next;
    }
    return lost != 0 && Double.isFinite(lost) ? Operator.ADD.apply(total, lost) : total;
  }

  /** Python's sum adds back what each addition of floats rounded away. */
  private static double roundingError(double left, double right) {
    double sum = left + right;
    return Math.abs(left) >= Math.abs(right) ? (left - sum) + right : (right - sum) + left;
  }

  private static View unique(@Nullable Object subject, SortKey key) {
    Set<@Nullable Object> seen = new HashSet<>();
    List<@Nullable Object> kept = new ArrayList<>();
    for (Object item : Sequences.items(subject)) {
      Object identity = Dicts.key(key.of(item));
      boolean finite =
          Numbers.isInteger(identity)
              || (Numbers.isFloat(identity) && Double.isFinite(Numbers.toDouble(identity)));
      if (seen.add(finite ? Numbers.exact(identity).stripTrailingZeros() : identity)) {
        kept.add(item);
      }
    }
    return View.generator(kept);
  }

  private static List<Tuple> groups(@Nullable Object subject, SortKey key) {
    List<Tuple> groups = new ArrayList<>();
    List<@Nullable Object> members = new ArrayList<>();
    for (Object item : key.sort(Sequences.items(subject), false)) {
      if (members.isEmpty() || !Comparisons.equal(key.of(members.get(0)), key.of(item))) {
        members = new ArrayList<>();
        groups.add(
            new Tuple(
                Arrays.asList(Members.path(item, key.path(), key.fallback()), members),
                List.of("grouper", "list")));
      }
      members.add(item);
    }
    return groups;
  }

  private static int positive(int count) {
    if (count <= 0) {
      throw PythonError.of("expected a positive count, but got " + count);
    }
    return count;
  }

  private static View batches(List<?> items, int size, @Nullable Object filler) {
    List<List<@Nullable Object>> batches = new ArrayList<>();
    for (long start = 0; start < items.size(); start += size) {
      List<@Nullable Object> batch =
          new ArrayList<>(items.subList((int) start, (int) Math.min(items.size(), start + size)));
      if (filler != null) {
        Limits.checkItems(size);
        batch.addAll(Collections.nCopies(size - batch.size(), filler));
      }
      batches.add(batch);
    }
    return View.generator(batches);
  }

  private static View columns(List<?> items, int count, @Nullable Object filler) {
    Limits.checkItems(count);
    List<List<@Nullable Object>> columns = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < count; i++) {
      boolean longer = i < items.size() % count;
      int end = start + items.size() / count + (longer ? 1 : 0);
      List<@Nullable Object> column = new ArrayList<>(items.subList(start, end));
      if (filler != null && !longer) {
        column.add(filler);
      }
      columns.add(column);
      start = end;
    }
    return View.generator(columns);
  }

  private static List<?> map(List<?> items, Arguments arguments, Evaluation evaluation) {
    if (!arguments.has(0)) {
      Arguments bound = MAP_BY_ATTRIBUTE.bind(arguments);
      return pluck(items, bound.get(0), bound.get(1));
    }
    CheckedBuiltin filter = Builtins.filters().require(arguments.get(0));
    List<@Nullable Object> results = new ArrayList<>();
    for (Object item : items) {
      results.add(filter.apply(item, arguments.after(1), evaluation));
    }
    return results;
  }

  private List<?> select(List<?> items, Arguments arguments, Evaluation evaluation) {
    boolean byAttribute = this == SELECTATTR || this == REJECTATTR;
    if (byAttribute && !arguments.has(0)) {
      throw PythonError.of("selectattr and rejectattr need the name of an attribute");
    }
    Arguments testArguments = byAttribute ? arguments.after(1) : arguments;
    CheckedBuiltin test =
        testArguments.has(0) ? Builtins.tests().require(testArguments.get(0)) : null;
    List<@Nullable Object> kept = new ArrayList<>();
    for (Object item : items) {
      Object value = byAttribute ? Members.path(item, arguments.get(0), null) : item;
      boolean passes =
          Python.truthy(
              test == null ? value : test.apply(value, testArguments.after(1), evaluation));
      if (passes == (this == SELECT || this == SELECTATTR)) {
        kept.add(item);
      }
    }
    return kept;
  }
}
