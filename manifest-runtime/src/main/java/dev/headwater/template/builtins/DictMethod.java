package dev.headwater.template.builtins;

import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.Dicts;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Sequences;
import dev.headwater.template.python.Texts;
import dev.headwater.template.python.Tuple;
import dev.headwater.template.python.View;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The methods of a dict. */
enum DictMethod implements Builtin {
  GET("key default?"),
  KEYS(""),
  VALUES(""),
  ITEMS(""),
  COPY(""),
  FROMKEYS("keys value?"),
  UPDATE("*"),
  SETDEFAULT("key default?"),
  POP("key default?"),
  POPITEM(""),
  CLEAR("");

  static final BuiltinTable TABLE = new BuiltinTable("method", values());

  private final String parameters;

  DictMethod(String parameters) {
    this.parameters = parameters;
  }

  @Override
  public String parameters() {
    return parameters;
  }

  @Override
  public @Nullable Object apply(
      @Nullable Object subject, Arguments arguments, Evaluation evaluation) {
    Map<?, ?> dict = (Map<?, ?>) Objects.requireNonNull(subject);
    return switch (this) {
      case GET -> Dicts.get(dict, Dicts.key(arguments.get(0)), arguments.get(1));
      case KEYS -> new View("dict_keys", new ArrayList<>(dict.keySet()));
      case VALUES -> new View("dict_values", new ArrayList<>(dict.values()));
      case ITEMS -> new View("dict_items", Dicts.items(dict));
      case COPY -> new LinkedHashMap<>(dict);
      case FROMKEYS -> {
        Map<@Nullable Object, @Nullable Object> built = new LinkedHashMap<>();
        Sequences.items(arguments.get(0))
            .forEach(key -> built.put(Dicts.key(key), arguments.get(1)));
        yield built;
      }
      default -> mutate(writable(dict, evaluation), arguments);
    };
  }

  // Where mutation is allowed, every dict is the template's own and takes any key and value.
  @SuppressWarnings("unchecked")
  private Map<@Nullable Object, @Nullable Object> writable(Map<?, ?> dict, Evaluation evaluation) {
    evaluation.checkMayMutate(name().toLowerCase(Locale.ROOT));
    return (Map<@Nullable Object, @Nullable Object>) dict;
  }

  private @Nullable Object mutate(
      Map<@Nullable Object, @Nullable Object> dict, Arguments arguments) {
    switch (this) {
      case UPDATE -> dict.putAll(Dicts.from(arguments));
      case SETDEFAULT -> {
        if (!dict.containsKey(Dicts.key(arguments.get(0)))) {
          dict.put(arguments.get(0), arguments.get(1));
        }
        return dict.get(arguments.get(0));
      }
      case POP -> {
        if (dict.containsKey(Dicts.key(arguments.get(0)))) {
          return dict.remove(arguments.get(0));
        } else if (!arguments.has(1)) {
          throw PythonError.of("pop() found no key " + Texts.repr(arguments.get(0)));
        }
        return arguments.get(1);
      }
      case POPITEM -> {
        if (dict.isEmpty()) {
          throw PythonError.of("popitem() found the dict empty");
        }
        Tuple last = Dicts.items(dict).get(dict.size() - 1);
        dict.remove(last.get(0));
        return last;
      }
      default -> dict.clear();
    }
    return null;
  }
}
