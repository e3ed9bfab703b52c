package dev.headwater.tools.draft;

import static dev.headwater.tools.draft.Expressions.template;
import static dev.headwater.tools.draft.YamlObject.ofType;

import dev.headwater.tools.draft.YamlWriter.Commented;
import dev.headwater.tools.draft.plan.Field;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Paging.Counter;
import dev.headwater.tools.draft.plan.Paging.FewerThan;
import dev.headwater.tools.draft.plan.Paging.Flag;
import dev.headwater.tools.draft.plan.Paging.LastToken;
import dev.headwater.tools.draft.plan.Paging.Link;
import dev.headwater.tools.draft.plan.Paging.NothingNewFollows;
import dev.headwater.tools.draft.plan.Paging.OnePage;
import dev.headwater.tools.draft.plan.Paging.Token;
import dev.headwater.tools.draft.plan.Paging.Total;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.value.Python;
import org.jspecify.annotations.Nullable;

/**
 * Writes a way of paging as a paginator.
 *
 * @param cursorStartsIt whether the stream's cursor fills the token's slot for the first page
 */
record PaginatorWriter(Paging paging, RequestEdits request, boolean cursorStartsIt) {
  private static final String TOKEN = "next_page_token['next_page_token']";

  @Nullable Commented write() {
    if (paging.step() instanceof OnePage one) {
      return one.fullSizes().isEmpty()
          ? null
          : new Commented(
              "No paging is known. A read warns if the response looks cut off.",
              ofType("NoPagination").with("full_page_sizes", one.fullSizes()));
    }
    YamlObject paginator = ofType("DefaultPaginator");
    if (paging.step() instanceof Counter counter) {
      addCounter(counter, paginator);
    } else if (paging.step() instanceof Token token) {
      addToken(token, paginator);
    } else if (paging.step() instanceof Link link) {
      String url = Expressions.of(link.source());
      paginator
          .with("pagination_strategy", byToken(url, link.source()))
          .with("page_token_option", ofType("RequestPath"));
    }
    return new Commented(Labels.of(paging) + ".", paginator);
  }

  private void addCounter(Counter counter, YamlObject paginator) {
    Slot slot = counter.target();
    boolean isShifted = !counter.countsPages() && counter.start() > 0;
    YamlObject strategy =
        counter.countsPages()
            ? ofType("PageIncrement").with("start_from_page", counter.start())
            : ofType("OffsetIncrement");
    String stop = stopCondition(null);
    strategy
        .with("inject_on_first_request", true)
        .with("stop_condition", stop == null ? null : template(stop));
    paginator.with("pagination_strategy", strategy);
    if (slot.isPlain() && !isShifted) {
      paginator.with("page_token_option", request.takeOver(slot));
    } else {
      request.compute(slot, TOKEN + (isShifted ? " + " + counter.start() : ""));
    }
  }

  private void addToken(Token token, YamlObject paginator) {
    String value = Expressions.of(token.source());
    String next =
        switch (token.bound()) {
          case ADD_ONE -> value + " | int + 1";
          case SUBTRACT_ONE -> value + " | int - 1";
          case EXCLUSIVE, REPEATS -> value;
        };
    paginator.with("pagination_strategy", byToken(next, token.source()));
    Object first = cursorStartsIt ? null : token.first();
    if (token.quoted()) {
      String start = first == null ? "''" : Python.repr(first) + " | tojson";
      request.compute(
          token.target(), "(" + TOKEN + " ~ '') | tojson if next_page_token else " + start);
    } else if (token.target().isPlain() && first == null) {
      paginator.with("page_token_option", request.takeOver(token.target()));
    } else {
      request.compute(
          token.target(),
          TOKEN + " if next_page_token else " + Python.repr(first == null ? "" : first));
    }
  }

  private YamlObject byToken(String next, Field source) {
    String stop = stopCondition(source);
    if (source.origin() == Field.Origin.LAST_RECORD && paging.end() instanceof Flag) {
      stop = "not last_record or " + stop;
    }
    return ofType("CursorPagination")
        .with("cursor_value", template(next))
        .with("stop_condition", template(stop == null ? "not " + Expressions.of(source) : stop))
        .with("stop_at_repeated_token", paging.end() instanceof NothingNewFollows ? true : null);
  }

  private @Nullable String stopCondition(@Nullable Field source) {
    Paging.End end = paging.end();
    if (end instanceof FewerThan fewer) {
      return fewer.records() == 1 ? "last_page_size == 0" : "last_page_size < " + fewer.records();
    } else if (end instanceof Flag flag) {
      String value = Expressions.of(flag.field());
      if (flag.whileMore() instanceof Boolean more) {
        return more ? "not " + value : value + " is true";
      }
      return value + " != " + Python.repr(flag.whileMore());
    } else if (end instanceof Total total && paging.step() instanceof Counter counter) {
      String pages = counter.start() == 0 ? " + 1" : "";
      return "%s%s >= (%s | int) > 0"
          .formatted(
              TOKEN,
              counter.countsPages() ? pages : " + last_page_size",
              Expressions.of(total.field()));
    } else if (end instanceof LastToken last && source != null) {
      return Expressions.of(source) + " == " + Python.repr(last.token());
    }
    return null;
  }
}
