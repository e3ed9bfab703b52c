package dev.headwater.tools.draft;

import dev.headwater.tools.draft.ProposedConnector.Blank;
import dev.headwater.tools.draft.ProposedConnector.Blank.Name;
import dev.headwater.tools.draft.plan.Cursor;
import dev.headwater.tools.draft.plan.Cursor.SyncToken;
import dev.headwater.tools.draft.plan.Cursor.Time;
import dev.headwater.tools.draft.plan.Field;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Paging.Counter;
import dev.headwater.tools.draft.plan.Paging.Link;
import dev.headwater.tools.draft.plan.Paging.Token;
import dev.headwater.tools.draft.plan.RecordSource;
import dev.headwater.tools.draft.plan.RecordSource.Shape;
import dev.headwater.value.Json;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How the parts of a plan are shown to the user: an id to choose by, a label, and names to fill in.
 */
final class Labels {
  static final String NONE = "none";

  private Labels() {}

  static String idOf(RecordSource source) {
    boolean isPlain = source.shape() == Shape.LIST || source.shape() == Shape.OBJECT;
    return Json.print(source.path()) + (isPlain ? "" : ":" + source.shape());
  }

  static String of(RecordSource source) {
    String place =
        source.path().isEmpty()
            ? "the response itself"
            : source.path().stream().map(String::valueOf).collect(Collectors.joining("."));
    return switch (source.format()) {
      case CSV -> "The rows of the CSV";
      case JSON_LINES -> "Each line of JSON";
      case JSON, XML ->
          switch (source.shape()) {
            case OBJECT -> "The whole response as one record";
            case LIST -> "The list at " + place;
            case SCALARS -> "Each value of the list at " + place;
            case MAP -> "Each entry of the object at " + place;
            case TABLE -> "Each row of the table at " + place;
          };
    };
  }

  /** One for each kind of paging. */
  static String idOf(Paging paging) {
    if (paging.step() instanceof Counter counter) {
      String pages = counter.start() == 0 ? "page-0" : "page";
      return counter.countsPages() ? pages : "offset";
    } else if (paging.step() instanceof Link link) {
      return link.source().equals(Field.NEXT_LINK) ? "link" : "url";
    } else if (paging.step() instanceof Token token) {
      return switch (token.source().origin()) {
        case LAST_RECORD -> "last-id";
        case HEADER -> "header-token";
        case BODY, LINK_HEADER, LINK_LIST -> "token";
      };
    }
    return NONE;
  }

  static String of(Paging paging) {
    if (paging.step() instanceof Counter counter) {
      return counter.countsPages()
          ? "Count pages in " + counter.target() + ", from " + counter.start()
          : "Skip the records read so far with " + counter.target();
    } else if (paging.step() instanceof Link link) {
      return "Follow "
          + (link.source().equals(Field.NEXT_LINK) ? "" : "the URL in ")
          + link.source();
    } else if (paging.step() instanceof Token token) {
      return "Send " + token.source() + " back as " + token.target();
    }
    return "One page only";
  }

  static List<Blank> blanksOf(Paging paging) {
    if (paging.step() instanceof Counter counter) {
      return List.of(new Blank(Name.PAGE_PARAMETER, counter.target().name()));
    } else if (paging.step() instanceof Token token) {
      return List.of(
          new Blank(Name.PAGE_FIELD, token.source().name()),
          new Blank(Name.PAGE_PARAMETER, token.target().name()));
    }
    return paging.step() instanceof Link link && !link.source().equals(Field.NEXT_LINK)
        ? List.of(new Blank(Name.PAGE_FIELD, link.source().name()))
        : List.of();
  }

  static String idOf(Cursor cursor) {
    if (cursor instanceof Time time) {
      return String.join(".", time.field()) + (time.filter() == null ? ":client" : ":server");
    }
    return cursor instanceof SyncToken ? "sync-token" : NONE;
  }

  static String of(Cursor cursor) {
    if (cursor instanceof Time time) {
      String field = String.join(".", time.field());
      return time.filter() == null
          ? "Keep only records with a newer " + field
          : "Ask for records by " + field + " with " + time.filter().slot();
    }
    return cursor instanceof SyncToken token
        ? "Resume from the " + token.source().name() + " of the last read"
        : "Read everything each time";
  }

  static List<Blank> blanksOf(Cursor cursor) {
    return cursor instanceof Time time && time.filter() != null
        ? List.of(new Blank(Name.CURSOR_PARAMETER, time.filter().slot().name()))
        : List.of();
  }
}
