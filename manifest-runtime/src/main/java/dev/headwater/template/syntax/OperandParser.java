package dev.headwater.template.syntax;

import dev.headwater.template.builtins.BuiltinTable;
import dev.headwater.template.builtins.Builtins;
import dev.headwater.template.builtins.CheckedBuiltin;
import dev.headwater.template.python.Numbers;
import dev.headwater.template.python.PythonError;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses literals and names, with the lookups, calls, filters and tests that follow them. */
final class OperandParser {
  private static final List<String> WORDS_AFTER_A_TEST = List.of("and", "or", "if", "else", "is");

  private final Tokens tokens;
  private final NameTracker names;
  private final ExpressionParser expressions;

  OperandParser(Tokens tokens, NameTracker names, ExpressionParser expressions) {
    this.tokens = tokens;
    this.names = names;
    this.expressions = expressions;
  }

  Expression operand() {
    Expression result = primary();
    while (true) {
      if (tokens.takeOperator(".")) {
        result =
            tokens.at(Token.Kind.INTEGER)
                ? Operands.item(result, number(tokens.next()))
                : Operands.attribute(result, tokens.name());
      } else if (tokens.takeOperator("[")) {
        result = subscript(result);
        tokens.expect("]");
      } else if (tokens.at("(")) {
        result = new Operations.Invocation(result, arguments());
      } else {
        return result;
      }
    }
  }

  Expression filtered(Expression subject) {
    Expression result = subject;
    while (true) {
      if (tokens.takeOperator("|")) {
        result = filter(result);
      } else if (tokens.takeOperator("is")) {
        result = tokens.take("not") ? Operations.not(test(result)) : test(result);
      } else if (tokens.at("(")) {
        result = new Operations.Invocation(result, arguments());
      } else {
        return result;
      }
    }
  }

  Expression filter(Expression subject) {
    return application(names.filters(), tokens.name(), subject, arguments());
  }

  private Expression test(Expression subject) {
    String name = tokens.name();
    boolean hasBareArgument =
        switch (tokens.current().kind()) {
          case STRING, INTEGER, FLOAT -> true;
          case NAME -> !WORDS_AFTER_A_TEST.contains(tokens.current().text());
          default -> tokens.at("[") || tokens.at("{");
        };
    ArgumentList arguments =
        hasBareArgument ? new ArgumentList(List.of(operand()), Map.of(), null, null) : arguments();
    return application(Builtins.tests(), name, subject, arguments);
  }

  private Expression application(
      BuiltinTable table, String name, Expression subject, ArgumentList arguments) {
    CheckedBuiltin builtin = table.find(name);
    if (builtin != null) {
      return Operations.application(builtin, subject, arguments);
    }
    PythonError error = tokens.current().error(table.describeUnknown(name));
    names.reportUnknown(error);
    return frame -> {
      throw error;
    };
  }

  /** The arguments in parentheses, if there are any. */
  ArgumentList arguments() {
    if (!tokens.takeOperator("(")) {
      return ArgumentList.EMPTY;
    }
    List<Expression> positional = new ArrayList<>();
    Map<String, Expression> keywords = new LinkedHashMap<>();
    Expression spreadList = null;
    Expression spreadDict = null;
    for (boolean first = true; tokens.hasMore(first, ")"); first = false) {
      if (spreadList == null && tokens.take("*")) {
        spreadList = expressions.expression();
      } else if (spreadDict == null && tokens.take("**")) {
        spreadDict = expressions.expression();
      } else if (tokens.following().is("=")) {
        String name = tokens.name();
        tokens.next();
        keywords.put(name, expressions.expression());
      } else if (keywords.isEmpty() && spreadList == null && spreadDict == null) {
        positional.add(expressions.expression());
      } else {
        throw tokens.unexpected("a named argument");
      }
    }
    return new ArgumentList(positional, keywords, spreadList, spreadDict);
  }

  private Expression subscript(Expression owner) {
    Expression start = tokens.at(":") ? Operands.NONE : expressions.tuple(true);
    if (!tokens.take(":")) {
      return Operands.item(owner, start);
    }
    Expression stop = sliceBound();
    return Operands.slice(owner, start, stop, tokens.take(":") ? sliceBound() : Operands.NONE);
  }

  private Expression sliceBound() {
    return tokens.at(":") || tokens.at("]") ? Operands.NONE : expressions.expression();
  }

  private Expression primary() {
    if (tokens.at(Token.Kind.NAME)) {
      return word(tokens.name());
    } else if (tokens.at(Token.Kind.INTEGER) || tokens.at(Token.Kind.FLOAT)) {
      return number(tokens.next());
    } else if (tokens.at(Token.Kind.STRING)) {
      StringBuilder joined = new StringBuilder();
      while (tokens.at(Token.Kind.STRING)) {
        joined.append(tokens.next().text());
      }
      return Operands.constant(joined.toString());
    } else if (tokens.take("(")) {
      Expression inner = tokens.at(")") ? Operands.tuple(List.of()) : expressions.tuple(true);
      tokens.expect(")");
      return inner;
    } else if (tokens.take("[")) {
      return list();
    } else if (tokens.take("{")) {
      return dict();
    }
    throw tokens.unexpected("an expression");
  }

  private Expression word(String word) {
    return switch (word) {
      case "true", "True" -> Operands.constant(true);
      case "false", "False" -> Operands.constant(false);
      case "none", "None" -> Operands.NONE;
      default -> {
        names.read(word);
        yield Operands.variable(word);
      }
    };
  }

  private static Expression number(Token token) {
    Object number =
        token.kind() == Token.Kind.FLOAT
            ? Numbers.parseFloat(token.text())
            : Numbers.parseInteger(token.text(), 0);
    if (number == null) {
      throw token.error(token.describe() + " is not a number");
    }
    return Operands.constant(number);
  }

  private Expression list() {
    List<Expression> items = new ArrayList<>();
    while (tokens.hasMore(items.isEmpty(), "]")) {
      items.add(expressions.expression());
    }
    return Operands.list(items);
  }

  private Expression dict() {
    List<Expression> keysAndValues = new ArrayList<>();
    while (tokens.hasMore(keysAndValues.isEmpty(), "}")) {
      keysAndValues.add(expressions.expression());
      tokens.expect(":");
      keysAndValues.add(expressions.expression());
    }
    return Operands.dict(keysAndValues);
  }
}
