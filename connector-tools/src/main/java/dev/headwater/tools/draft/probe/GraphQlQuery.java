package dev.headwater.tools.draft.probe;

import dev.headwater.http.Request;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.plan.Slot.Place;
import dev.headwater.tools.draft.plan.Slot.Span;
import dev.headwater.value.Values;
import graphql.language.Argument;
import graphql.language.AstPrinter;
import graphql.language.AstTransformer;
import graphql.language.Document;
import graphql.language.Field;
import graphql.language.FragmentDefinition;
import graphql.language.FragmentSpread;
import graphql.language.InlineFragment;
import graphql.language.Node;
import graphql.language.NodeVisitorStub;
import graphql.language.OperationDefinition;
import graphql.language.Selection;
import graphql.language.SelectionSet;
import graphql.language.SourceLocation;
import graphql.language.TypeName;
import graphql.language.VariableDefinition;
import graphql.language.VariableReference;
import graphql.parser.InvalidSyntaxException;
import graphql.parser.Parser;
import graphql.util.TraversalControl;
import graphql.util.TraverserContext;
import graphql.util.TreeTransformerUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The GraphQL document in a request's body, and the changes to it that paging needs. */
final class GraphQlQuery {
  static final Slot TEXT = Slot.of(Place.JSON, "query");

  /**
   * A query that can be paged.
   *
   * @param pageInfo the path to that object in a response
   */
  record Paged(String text, String variable, List<String> pageInfo, Direction direction) {}

  /** The names of the Relay specification for each way through a connection. */
  enum Direction {
    FORWARD("after", "hasNextPage", "endCursor"),
    BACKWARD("before", "hasPreviousPage", "startCursor");

    final String argument;
    final String flag;
    final String cursor;

    Direction(String argument, String flag, String cursor) {
      this.argument = argument;
      this.flag = flag;
      this.cursor = cursor;
    }
  }

  private final String text;
  private final Document document;
  private final OperationDefinition operation;

  private GraphQlQuery(String text, Document document, OperationDefinition operation) {
    this.text = text;
    this.document = document;
    this.operation = operation;
  }

  static @Nullable GraphQlQuery in(Request request) {
    Map<String, @Nullable Object> body = Values.objectOrEmpty(Page.jsonIn(request.body()));
    if (!(body.get("query") instanceof String text) || !text.contains("{")) {
      return null;
    }
    try {
      Document document = Parser.parse(text);
      Object wanted = body.get("operationName");
      return document.getDefinitionsOfType(OperationDefinition.class).stream()
          .filter(operation -> !(wanted instanceof String) || wanted.equals(operation.getName()))
          .findFirst()
          .map(operation -> new GraphQlQuery(text, document, operation))
          .orElse(null);
    } catch (InvalidSyntaxException anotherLanguage) {
      return null;
    }
  }

  boolean onlyReads() {
    return operation.getOperation() == OperationDefinition.Operation.QUERY;
  }

  /** The keys below "data" of the field that takes a list's arguments. */
  static List<String> listingPath(List<Object> recordPath) {
    List<String> keys =
        recordPath.stream()
            .skip(1)
            .map(String::valueOf)
            .takeWhile(key -> !key.equals("*"))
            .toList();
    return isConnection(keys) ? keys.subList(0, keys.size() - 1) : keys;
  }

  /**
   * What the listing field calls its records, as products for allProducts, or null if there is
   * none.
   */
  @Nullable String resourceAt(List<Object> recordPath) {
    List<String> path = listingPath(recordPath);
    Field field = path.isEmpty() ? null : find(operation.getSelectionSet(), path);
    return field == null
        ? null
        : field.getName().replaceAll("^all(?=[A-Z])|(?<=.)(Connection|Collection)$", "");
  }

  private static boolean isConnection(List<String> keys) {
    return keys.size() > 1 && keys.get(keys.size() - 1).matches("edges|nodes");
  }

  /** Where the listing field, or the nearest one around it with arguments, can take another. */
  @Nullable Slot argumentSlot(List<Object> recordPath) {
    List<String> path = listingPath(recordPath);
    for (int length = path.size(); length > 0; length--) {
      Field field = find(operation.getSelectionSet(), path.subList(0, length));
      if (field != null && !field.getArguments().isEmpty()) {
        int start =
            offsetOf(Objects.requireNonNull(field.getArguments().get(0).getSourceLocation()));
        return new Slot(TEXT.place(), TEXT.path(), new Span("", text, start, start));
      }
    }
    return null;
  }

  /** The query with a cursor variable and pageInfo, or null if the records are in no connection. */
  @Nullable Paged paged(List<Object> recordPath, String cursorType) {
    List<String> path = listingPath(recordPath);
    Field field = path.isEmpty() ? null : find(operation.getSelectionSet(), path);
    SelectionSet selected = field == null ? null : field.getSelectionSet();
    if (field == null
        || selected == null
        || fieldsOf(selected).noneMatch(inner -> inner.getName().matches("edges|nodes"))) {
      return null;
    }
    Direction direction =
        argument(field, "last").isPresent() ? Direction.BACKWARD : Direction.FORWARD;
    List<String> pageInfo = new ArrayList<>(List.of("data"));
    pageInfo.addAll(path);
    pageInfo.add("pageInfo");
    String declared =
        argument(field, direction.argument)
            .map(Argument::getValue)
            .map(value -> value instanceof VariableReference variable ? variable.getName() : null)
            .orElse(null);
    String variable = declared == null ? freeVariable(direction.argument) : declared;
    SelectionSet informed = withPageInfo(selected, direction);
    if (declared != null && informed.equals(selected)) {
      return new Paged(text, variable, pageInfo, direction);
    }
    List<Argument> arguments = new ArrayList<>(field.getArguments());
    arguments.removeIf(argument -> argument.getName().equals(direction.argument));
    arguments.add(new Argument(direction.argument, new VariableReference(variable)));
    Field changed = field.transform(builder -> builder.arguments(arguments).selectionSet(informed));
    List<VariableDefinition> variables = new ArrayList<>(operation.getVariableDefinitions());
    if (declared == null) {
      variables.add(new VariableDefinition(variable, new TypeName(cursorType)));
    }
    return new Paged(print(field, changed, variables), variable, pageInfo, direction);
  }

  /** Gives back the same selection if it has all that paging reads. */
  private SelectionSet withPageInfo(SelectionSet selected, Direction direction) {
    List<Field> missing =
        Stream.of(direction.flag, direction.cursor)
            .filter(name -> find(selected, List.of("pageInfo", name)) == null)
            .map(Field::new)
            .toList();
    if (missing.isEmpty()) {
      return selected;
    }
    List<Selection<?>> selections = new ArrayList<>();
    List<Selection<?>> info = new ArrayList<>();
    for (Selection<?> selection : selected.getSelections()) {
      if (selection instanceof Field field && field.getResultKey().equals("pageInfo")) {
        for (Selection<?> inner : field.getSelectionSet().getSelections()) {
          info.add(inner);
        }
      } else {
        selections.add(selection);
      }
    }
    info.addAll(missing);
    selections.add(new Field("pageInfo", new SelectionSet(info)));
    return new SelectionSet(selections);
  }

  // The library's visitors take its own raw type.
  @SuppressWarnings({"rawtypes", "ReferenceEquality"})
  private String print(Field original, Field changed, List<VariableDefinition> variables) {
    NodeVisitorStub visitor =
        new NodeVisitorStub() {
          @Override
          public TraversalControl visitField(Field node, TraverserContext<Node> context) {
            return node == original
                ? TreeTransformerUtil.changeNode(context, changed)
                : TraversalControl.CONTINUE;
          }

          @Override
          public TraversalControl visitOperationDefinition(
              OperationDefinition node, TraverserContext<Node> context) {
            return node == operation
                ? TreeTransformerUtil.changeNode(
                    context, node.transform(builder -> builder.variableDefinitions(variables)))
                : TraversalControl.CONTINUE;
          }
        };
    return AstPrinter.printAst(new AstTransformer().transform(document, visitor)).strip();
  }

  private String freeVariable(String wanted) {
    boolean taken =
        operation.getVariableDefinitions().stream()
            .anyMatch(known -> known.getName().equals(wanted));
    return taken ? freeVariable(wanted + "Cursor") : wanted;
  }

  private static Optional<Argument> argument(Field field, String name) {
    return field.getArguments().stream().filter(known -> known.getName().equals(name)).findFirst();
  }

  private @Nullable Field find(SelectionSet selected, List<String> path) {
    return fieldsOf(selected)
        .filter(field -> field.getResultKey().equals(path.get(0)))
        .filter(field -> path.size() == 1 || field.getSelectionSet() != null)
        .map(
            field ->
                path.size() == 1
                    ? field
                    : find(field.getSelectionSet(), path.subList(1, path.size())))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** The API has answered this query, so its fragments form no cycle. */
  private Stream<Field> fieldsOf(SelectionSet selected) {
    Stream<SelectionSet> inline =
        selected.getSelectionsOfType(InlineFragment.class).stream()
            .map(InlineFragment::getSelectionSet);
    List<String> spread =
        selected.getSelectionsOfType(FragmentSpread.class).stream()
            .map(FragmentSpread::getName)
            .toList();
    Stream<SelectionSet> named =
        document.getDefinitionsOfType(FragmentDefinition.class).stream()
            .filter(fragment -> spread.contains(fragment.getName()))
            .map(FragmentDefinition::getSelectionSet);
    return Stream.concat(
        selected.getSelectionsOfType(Field.class).stream(),
        Stream.concat(inline, named).flatMap(this::fieldsOf));
  }

  private int offsetOf(SourceLocation location) {
    int lineStart = 0;
    for (int line = 1; line < location.getLine(); line++) {
      lineStart = text.indexOf('\n', lineStart) + 1;
    }
    return text.offsetByCodePoints(lineStart, location.getColumn() - 1);
  }
}
