package dev.headwater.template.builtins;

import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.Comparisons;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.Limits;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Sequences;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The methods of a list. */
enum ListMethod implements Builtin {
  INDEX("value start? stop?"),
  COUNT("value"),
  COPY(""),
  APPEND("value"),
  EXTEND("values"),
  INSERT("index value"),
  POP("index?"),
  REMOVE("value"),
  REVERSE(""),
  SORT("reverse?"),
  CLEAR("");

  static final BuiltinTable TABLE = new BuiltinTable("method", values());

  private final String parameters;

  ListMethod(String parameters) {
    this.parameters = parameters;
  }

  @Override
  public String parameters() {
    return parameters;
  }

  @Override
  public @Nullable Object apply(
      @Nullable Object subject, Arguments arguments, Evaluation evaluation) {
    List<?> list = Sequences.items(subject);
    return switch (this) {
      case INDEX -> {
        int skipped = Sequences.length(Sequences.slice(list, null, arguments.get(1, 0L), null));
        Object searched = Sequences.slice(list, arguments.get(1), arguments.get(2), null);
        yield (long) skipped + position(Sequences.items(searched), arguments.get(0));
      }
      case COUNT -> list.stream().filter(item -> Comparisons.equal(item, arguments.get(0))).count();
      case COPY -> new ArrayList<>(list);
      default -> mutate(writable(list, evaluation), arguments, evaluation);
    };
  }

  // Where mutation is allowed, every list is the template's own and takes any value.
  @SuppressWarnings("unchecked")
  private List<@Nullable Object> writable(List<?> list, Evaluation evaluation) {
    evaluation.checkMayMutate(name().toLowerCase(Locale.ROOT));
    return (List<@Nullable Object>) list;
  }

  private @Nullable Object mutate(
      List<@Nullable Object> list, Arguments arguments, Evaluation evaluation) {
    switch (this) {
      case APPEND -> list.add(arguments.get(0));
      case EXTEND ->
          list.addAll(Sequences.items(evaluation.built(Sequences.copy(arguments.get(0)))));
      case INSERT ->
          list.add(
              Math.max(0, Math.min(list.size(), fromStart(arguments.integer(0), list))),
              arguments.get(1));
      case POP -> {
        int index = fromStart(arguments.integer(0, -1), list);
        if (index < 0 || index >= list.size()) {
          throw PythonError.of("pop() found no item at that index");
        }
        return list.remove(index);
      }
      case REMOVE -> list.remove(position(list, arguments.get(0)));
      case REVERSE -> Collections.reverse(list);
      case SORT -> Collections.copy(list, SortKey.ITSELF.sort(list, arguments.flag(0)));
      default -> list.clear();
    }
    Limits.checkItems(list.size());
    return null;
  }

  private static int fromStart(int index, List<?> list) {
    return index < 0 ? index + list.size() : index;
  }

  private static int position(List<?> list, @Nullable Object value) {
    int index = Sequences.indexOf(list, value);
    if (index < 0) {
      throw PythonError.of("the value is not in the list");
    }
    return index;
  }
}
