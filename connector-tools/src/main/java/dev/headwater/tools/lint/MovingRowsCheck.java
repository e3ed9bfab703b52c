package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.inspect.ComponentNode;
import dev.headwater.inspect.Nodes;
import dev.headwater.inspect.StreamNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds pages that are counted through a list from which an edit takes a row. The rows behind it
 * move up, and one of them onto a page that is already read. A row that joins the list, or moves to
 * its front, only makes another come twice.
 */
record MovingRowsCheck(
    StreamNode stream, ComponentNode requester, SourceMap source, Findings findings) {
  private static final Pattern ORDER_NAME =
      Pattern.compile(
          "(.*_)?(sort(s|ing|by|order)?|orderby|order_by|ordering)(_.*)?|order(_(field|direction|dir|type))?|direction");
  // In GraphQL, an order ends with its brackets or at the next argument.
  private static final String ORDER_VALUE =
      "\\{(?!\\{)[^}]*|\\[[^]]*|[^&\\n)]*?(?=[&\\n)]|[,\\s]\\w+:|$)";
  private static final Pattern ORDER_IN_TEXT =
      Pattern.compile(
          "(?i)(?:sort|order)[ _]?(?:by|order)?\\s*[=:]\\s*+(?:"
              + ORDER_VALUE
              + ")|order ?by [^&\\n]*");
  private static final Pattern DESCENDING =
      Pattern.compile("(?i)desc(?!r)|newest|recent|[=\\[\\s]-\\w");
  private static final Pattern BARE_DIRECTION = Pattern.compile("(?i)[^=]*=asc(ending)?");

  /** What the request says of the rows' order, as {@code name=value}. */
  private record Order(String text, Location location) {}

  static void run(StreamNode stream, SourceMap source, Findings findings) {
    ComponentNode requester = stream.component().child("retriever", "requester");
    if (requester != null && stream.retrieval().stream().anyMatch(MovingRowsCheck::counts)) {
      new MovingRowsCheck(stream, requester, source, findings).check();
    }
  }

  /** A cursor that adds to a number counts too. */
  private static boolean counts(ComponentNode strategy) {
    return Set.of("OffsetIncrement", "PageIncrement").contains(strategy.type())
        || (strategy.is("CursorPagination")
            && strategy.text("cursor_value").matches("(?is).*(page|offset|skip).*\\+.*"));
  }

  private void check() {
    List<Order> orders = new ArrayList<>();
    for (String field : Requests.QUERY_FIELDS) {
      requester.items(field).forEach(node -> collect(node, orders));
    }
    ComponentNode cursor = stream.cursor();
    CursorCheck window = cursor == null ? null : new CursorCheck(stream, cursor, source, findings);
    boolean newestFirst =
        DESCENDING.matcher(orders.stream().map(Order::text).collect(Collectors.joining(" "))).find()
            || (cursor != null && cursor.isTrue("is_data_feed"));
    Order byChange =
        orders.stream().filter(order -> Spelling.isOfChange(order.text())).findFirst().orElse(null);
    if (window != null && window.boundsChanges("end")) {
      report(window.cursor().location(), "a row that changes leaves this cursor's window");
    } else if (byChange != null && !newestFirst) {
      report(byChange.location(), "a row that changes moves to the end of this order");
    } else if (window != null
        && window.boundsChanges("start")
        && !newestFirst
        && orders.stream().allMatch(order -> BARE_DIRECTION.matcher(order.text()).matches())) {
      findings.add(
          Rule.UNORDERED_PAGES,
          window.cursor().location(),
          "pages are counted, and this cursor asks for changed rows in no stated order");
    }
  }

  private static void collect(Node node, List<Order> orders) {
    ORDER_IN_TEXT
        .matcher(Nodes.textOf(node))
        .results()
        .forEach(found -> orders.add(new Order(found.group(), node.location())));
    Nodes.entriesOf(node)
        .forEach(
            (key, value) -> {
              if (Spelling.matches(ORDER_NAME, key)) {
                orders.add(new Order(key + "=" + value.value(), value.location()));
              } else {
                Nodes.itemsOf(value).forEach(inner -> collect(inner, orders));
              }
            });
  }

  private void report(Location location, String cause) {
    findings.add(Rule.MOVING_ROWS, location, "pages are counted, and " + cause);
  }
}
