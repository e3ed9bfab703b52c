package dev.headwater.template.syntax;

import dev.headwater.template.python.Operator;
import dev.headwater.template.python.Undefined;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses operators, from the loosest to the tightest. Their precedence is Jinja's, not Python's.
 */
final class ExpressionParser {
  private static final List<String> COMPARISONS = List.of("==", "!=", "<", "<=", ">", ">=", "in");
  private static final List<Operator> SUMS = List.of(Operator.ADD, Operator.SUBTRACT);
  private static final List<Operator> PRODUCTS =
      List.of(Operator.MULTIPLY, Operator.DIVIDE, Operator.FLOOR_DIVIDE, Operator.MODULO);

  private final Tokens tokens;
  private final NameTracker names;
  private final OperandParser operands;

  ExpressionParser(Tokens tokens, NameTracker names) {
    this.tokens = tokens;
    this.names = names;
    this.operands = new OperandParser(tokens, names, this);
  }

  OperandParser operands() {
    return operands;
  }

  /** One expression, or several with commas between them. In a loop's head, "if" is the filter. */
  Expression tuple(boolean allowsConditional) {
    Expression first = allowsConditional ? expression() : or();
    if (!tokens.at(",")) {
      return first;
    }
    List<Expression> items = new ArrayList<>(List.of(first));
    while (tokens.take(",") && !tokens.at(")") && !tokens.at(Token.Kind.TAG_END)) {
      items.add(allowsConditional ? expression() : or());
    }
    return Operands.tuple(items);
  }

  Expression expression() {
    tokens.descend();
    int unknown = names.unknownCount();
    Expression result = or();
    while (tokens.takeOperator("if")) {
      Expression condition = or();
      Expression otherwise =
          tokens.take("else")
              ? expression()
              : Operands.constant(Undefined.named("the value of an if without else"));
      result = Operations.conditional(condition, result, otherwise);
      names.forgiveUnknownSince(unknown);
    }
    tokens.ascend();
    return result;
  }

  private Expression or() {
    Expression result = and();
    while (tokens.takeOperator("or")) {
      result = Operations.shortCircuit(true, result, and());
    }
    return result;
  }

  private Expression and() {
    Expression result = not();
    while (tokens.takeOperator("and")) {
      result = Operations.shortCircuit(false, result, not());
    }
    return result;
  }

  private Expression not() {
    return tokens.takeOperator("not") ? Operations.not(not()) : comparison();
  }

  private Expression comparison() {
    List<Expression> sides = new ArrayList<>(List.of(sum()));
    List<String> symbols = new ArrayList<>();
    for (String symbol = comparisonSymbol(); symbol != null; symbol = comparisonSymbol()) {
      symbols.add(symbol);
      sides.add(sum());
    }
    return symbols.isEmpty() ? sides.get(0) : Operations.comparisons(sides, symbols);
  }

  private @Nullable String comparisonSymbol() {
    if (tokens.following().is("in") && tokens.take("not")) {
      tokens.next();
      return "not in";
    }
    String symbol = tokens.current().text();
    return COMPARISONS.contains(symbol) && tokens.take(symbol) ? symbol : null;
  }

  private Expression sum() {
    Expression result = concatenation();
    for (Operator operator = take(SUMS); operator != null; operator = take(SUMS)) {
      result = Operations.binary(operator, result, concatenation());
    }
    return result;
  }

  private Expression concatenation() {
    List<Expression> parts = new ArrayList<>(List.of(product()));
    while (tokens.take("~")) {
      parts.add(product());
    }
    return parts.size() == 1 ? parts.get(0) : Operations.concatenation(parts);
  }

  private Expression product() {
    Expression result = power();
    for (Operator operator = take(PRODUCTS); operator != null; operator = take(PRODUCTS)) {
      result = Operations.binary(operator, result, power());
    }
    return result;
  }

  private Expression power() {
    Expression result = operands.filtered(signed());
    while (tokens.takeOperator("**")) {
      result = Operations.binary(Operator.POWER, result, operands.filtered(signed()));
    }
    return result;
  }

  private Expression signed() {
    boolean negative = tokens.takeOperator("-");
    return negative || tokens.takeOperator("+")
        ? Operations.sign(negative, signed())
        : operands.operand();
  }

  private @Nullable Operator take(List<Operator> candidates) {
    for (Operator operator : candidates) {
      if (tokens.takeOperator(operator.symbol())) {
        return operator;
      }
    }
    return null;
  }
}
