package dev.headwater.template.syntax;

import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.Dicts;
import dev.headwater.template.python.Sequences;
import dev.headwater.template.python.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The arguments of a call as written, {@code *list} and {@code **dict} included. */
record ArgumentList(
    List<Expression> positional,
    Map<String, Expression> keywords,
    @Nullable Expression spreadList,
    @Nullable Expression spreadDict) {
  static final ArgumentList EMPTY = new ArgumentList(List.of(), Map.of(), null, null);

  ArgumentList with(String keyword, Expression value) {
    Map<String, Expression> extended = new LinkedHashMap<>(keywords);
    extended.put(keyword, value);
    return new ArgumentList(positional, extended, spreadList, spreadDict);
  }

  Arguments evaluate(Frame frame) {
    List<@Nullable Object> values = Expression.evaluateAll(positional, frame);
    if (spreadList != null) {
      values.addAll(Sequences.items(spreadList.evaluate(frame)));
    }
    if (keywords.isEmpty() && spreadDict == null) {
      return new Arguments(values, Map.of());
    }
    Map<String, @Nullable Object> named = new LinkedHashMap<>();
    for (Map.Entry<String, Expression> keyword : keywords.entrySet()) {
      named.put(keyword.getKey(), keyword.getValue().evaluate(frame));
    }
    if (spreadDict != null) {
      Map<?, ?> map = Dicts.require(spreadDict.evaluate(frame), "a dict after **");
      map.forEach((name, value) -> named.put(Texts.require(name), value));
    }
    return new Arguments(values, named);
  }
}
