package dev.headwater.template.syntax;

import dev.headwater.failure.Suggestions;
import dev.headwater.template.python.Undefined;
import io.pebbletemplates.pebble.node.BodyNode;
import io.pebbletemplates.pebble.node.IfNode;
import io.pebbletemplates.pebble.node.RenderableNode;
import io.pebbletemplates.pebble.node.TextNode;
import io.pebbletemplates.pebble.utils.Pair;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses text, print tags and statements into Pebble's nodes. */
final class StatementParser {
  private static final List<String> STATEMENTS =
      List.of("if", "for", "set", "with", "macro", "call", "filter", "print", "raw");

  private final Tokens tokens;
  private final NameTracker names;
  private final ExpressionParser expressions;

  StatementParser(Tokens tokens, NameTracker names) {
    this.tokens = tokens;
    this.names = names;
    this.expressions = new ExpressionParser(tokens, names);
  }

  BodyNode template() {
    return nodesUntil(List.of());
  }

  /** Stops inside the closing tag, before its keyword. With no keywords, reads to the end. */
  private BodyNode nodesUntil(List<String> keywords) {
    tokens.descend();
    List<RenderableNode> nodes = new ArrayList<>();
    while (true) {
      Token token = tokens.next();
      if (token.kind() == Token.Kind.END && !keywords.isEmpty()) {
        throw token.error("{% " + keywords.get(keywords.size() - 1) + " %} is missing");
      } else if (token.kind() == Token.Kind.TEXT) {
        nodes.add(new TextNode(token.text(), token.line()));
      } else if (token.kind() == Token.Kind.PRINT_START) {
        nodes.add(PebbleBridge.print(expressions.tuple(true)));
        tokens.endTag();
      } else if (token.kind() == Token.Kind.END || keywords.contains(tokens.current().text())) {
        tokens.ascend();
        return new BodyNode(token.line(), nodes);
      } else {
        nodes.add(statement(keywords));
        tokens.endTag();
      }
    }
  }

  private BodyNode body(String... keywords) {
    tokens.take(":");
    tokens.endTag();
    return nodesUntil(List.of(keywords));
  }

  private BodyNode closedBody(String keyword) {
    BodyNode body = body(keyword);
    tokens.expect(keyword);
    return body;
  }

  private RenderableNode statement(List<String> closingKeywords) {
    Token keyword = tokens.current();
    return switch (tokens.name()) {
      case "if" -> conditional(keyword);
      case "for" -> loop();
      case "set" -> assignment();
      case "with" -> with();
      case "macro" -> macro();
      case "call" -> call();
      case "filter" -> PebbleBridge.print(filteredBlock("endfilter", true));
      case "print" -> PebbleBridge.print(expressions.expression());
      default -> {
        List<String> allowed = new ArrayList<>(STATEMENTS);
        allowed.addAll(closingKeywords);
        throw keyword.error(
            "unexpected statement "
                + keyword.describe()
                + Suggestions.didYouMean(keyword.text(), allowed));
      }
    };
  }

  private RenderableNode conditional(Token keyword) {
    int unknown = names.unknownCount();
    List<Pair<io.pebbletemplates.pebble.node.expression.Expression<?>, BodyNode>> branches =
        new ArrayList<>();
    do {
      branches.add(
          new Pair<>(
              PebbleBridge.condition(expressions.tuple(true)), body("elif", "else", "endif")));
    } while (tokens.take("elif"));
    BodyNode otherwise = tokens.take("else") ? body("endif") : null;
    tokens.expect("endif");
    names.forgiveUnknownSince(unknown);
    return new IfNode(keyword.line(), branches, otherwise);
  }

  private RenderableNode loop() {
    Assignee target = target();
    tokens.expect("in");
    Expression items = expressions.tuple(false);
    names.openBlock();
    target.declare(names);
    Expression filter = tokens.take("if") ? expressions.expression() : null;
    boolean recursive = tokens.take("recursive");
    names.assign("loop");
    BodyNode body = body("else", "endfor");
    names.closeBlock();
    names.openBlock();
    BodyNode otherwise = tokens.take("else") ? body("endfor") : null;
    names.closeBlock();
    tokens.expect("endfor");
    return new ForStatement(target, items, filter, recursive, body, otherwise);
  }

  private RenderableNode assignment() {
    Assignee target = target();
    Expression value = tokens.take("=") ? expressions.tuple(true) : filteredBlock("endset", false);
    target.declare(names);
    return new Statement.Assignment(target, value);
  }

  /** The filters come first in the text, so they are built on a block whose body follows later. */
  private Expression filteredBlock(String closingKeyword, boolean startsWithFilter) {
    List<RenderableNode> content = new ArrayList<>();
    Expression result = PebbleBridge.captured(new BodyNode(tokens.current().line(), content));
    if (startsWithFilter) {
      result = expressions.operands().filter(result);
    }
    result = expressions.operands().filtered(result);
    names.openBlock();
    content.add(closedBody(closingKeyword));
    names.closeBlock();
    return result;
  }

  private RenderableNode with() {
    List<Statement.Assignment> assignments = new ArrayList<>();
    while (!tokens.at(Token.Kind.TAG_END) && (assignments.isEmpty() || tokens.take(","))) {
      Assignee target = target();
      tokens.expect("=");
      assignments.add(new Statement.Assignment(target, expressions.expression()));
    }
    names.openBlock();
    assignments.forEach(assignment -> assignment.target().declare(names));
    BodyNode body = closedBody("endwith");
    names.closeBlock();
    return Statement.with(assignments, body);
  }

  private RenderableNode macro() {
    String name = tokens.name();
    names.assign(name);
    names.openBlock();
    return new Statement.Assignment(
        new Assignee.Name(name), macroBody(name, parameters(), "endmacro"));
  }

  private RenderableNode call() {
    names.openBlock();
    Map<String, Expression> parameters = tokens.at("(") ? parameters() : Map.of();
    if (!(expressions.expression() instanceof Operations.Invocation call)) {
      throw tokens.current().error("{% call %} needs a call to a macro");
    }
    Expression caller = macroBody("caller", parameters, "endcall");
    return PebbleBridge.print(
        new Operations.Invocation(call.target(), call.arguments().with("caller", caller)));
  }

  /** Ends the block that was opened for the parameters. */
  private Expression macroBody(
      String name, Map<String, Expression> parameters, String closingKeyword) {
    names.openBlock();
    BodyNode body = closedBody(closingKeyword);
    Set<String> used = names.closeBlock();
    Macro.IMPLICIT_PARAMETERS.forEach(names::assign);
    names.closeBlock();
    return new Macro(name, parameters, used, body);
  }

  private Map<String, Expression> parameters() {
    Map<String, Expression> defaults = new LinkedHashMap<>();
    tokens.expect("(");
    while (tokens.hasMore(defaults.isEmpty(), ")")) {
      String name = tokens.name();
      defaults.put(
          name,
          tokens.take("=") ? expressions.expression() : Operands.constant(Undefined.named(name)));
      names.assign(name);
    }
    return defaults;
  }

  private Assignee target() {
    tokens.descend();
    Assignee result = singleTarget();
    if (tokens.at(",")) {
      List<Assignee> parts = new ArrayList<>(List.of(result));
      while (tokens.take(",") && !tokens.at(")") && !tokens.at("in")) {
        parts.add(singleTarget());
      }
      result = new Assignee.Unpacking(parts);
    }
    tokens.ascend();
    return result;
  }

  private Assignee singleTarget() {
    if (tokens.take("(")) {
      Assignee inner = target();
      tokens.expect(")");
      return inner;
    }
    String name = tokens.name();
    return tokens.take(".") ? new Assignee.Member(name, tokens.name()) : new Assignee.Name(name);
  }
}
