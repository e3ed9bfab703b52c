package dev.headwater.template.syntax;

import dev.headwater.template.builtins.BuiltinTable;
import dev.headwater.template.builtins.Builtins;
import dev.headwater.template.python.Evaluation;
import io.pebbletemplates.pebble.node.BodyNode;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A compiled template. Immutable. */
public final class Program {
  private static final Set<String> JOINERS = Set.of("~", "+", "%", "format", "join");

  private final @Nullable Expression loneExpression;
  private final @Nullable BodyNode body;
  private final List<String> variables;
  private final boolean mutates;
  private final boolean mayMakeCredentials;
  private final boolean joinsText;

  /** Throws a {@link PythonError} if the source is malformed. */
  public Program(String source) {
    this(source, Builtins::filters);
  }

  public Program(String source, Supplier<BuiltinTable> filters) {
    List<Token> all = Lexer.tokenize(source);
    Tokens tokens = new Tokens(all);
    NameTracker names = new NameTracker(filters);
    int tags = 0;
    boolean namesMutator = false;
    boolean namesJoiner = false;
    for (Token token : all) {
      tags += token.kind() == Token.Kind.TAG_END || token.kind() == Token.Kind.TEXT ? 1 : 0;
      namesMutator |= Builtins.isMutator(token.text());
      namesJoiner |= JOINERS.contains(token.text());
    }
    joinsText = namesJoiner;
    mutates = namesMutator;
    if (tags == 1 && tokens.at(Token.Kind.PRINT_START)) {
      tokens.next();
      loneExpression = new ExpressionParser(tokens, names).tuple(true);
      tokens.endTag();
      body = null;
    } else {
      loneExpression = null;
      body = new StatementParser(tokens, names).template();
    }
    names.checkAllKnown();
    variables = List.copyOf(names.closeBlock());
    mayMakeCredentials =
        (variables.contains("config") || variables.contains("session_token"))
            && !variables.contains("record");
  }

  /** Whether it can reach a secret. What it makes of a record is data, even if a secret keys it. */
  public boolean mayMakeCredentials() {
    return mayMakeCredentials;
  }

  /** The names that the template reads but does not set, in any branch. Macros are among them. */
  public List<String> variables() {
    return variables;
  }

  /** Whether an expression may put its text together from several values. */
  public boolean joinsText() {
    return joinsText;
  }

  public PrintedOutput run(
      Function<String, @Nullable Object> bound,
      InstantSource clock,
      Evaluation.Steps watcher,
      PrintedOutput.Escape escape) {
    Evaluation evaluation = new Evaluation(bound, clock, watcher, mutates);
    PrintedOutput output = new PrintedOutput(evaluation, escape);
    Frame frame = new Frame(evaluation, output);
    if (loneExpression != null) {
      output.hold(loneExpression.evaluate(frame));
    } else if (body != null) {
      PebbleBridge.render(body, frame.nested());
    }
    return output;
  }
}
