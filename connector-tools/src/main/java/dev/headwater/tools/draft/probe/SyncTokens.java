package dev.headwater.tools.draft.probe;

import dev.headwater.tools.draft.plan.Cursor;
import dev.headwater.tools.draft.plan.Cursor.SyncToken;
import dev.headwater.tools.draft.plan.Field;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Paging.Link;
import dev.headwater.tools.draft.plan.Paging.Token;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.probe.NameSearch.Question;
import dev.headwater.tools.draft.probe.Prober.Basis;
import java.util.List;
import java.util.Objects;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Finds a token from which a later read gets only changes. A bookmark outlasts the last page too,
 * but never leads to an edited row, and no probe may edit one. So a name must speak of changes.
 */
record SyncTokens(Prober prober, Finding<Paging> paging, @Nullable Page last) {
  @Nullable Finding<Cursor> find() {
    Finding<Cursor> feed = paging.value().step() instanceof Token token ? inFeed(token) : null;
    if (feed != null || last == null) {
      return feed;
    }
    Basis end = new Basis(prober.sample().plan(), last);
    return end.envelope().values().keySet().stream()
        .filter(
            field ->
                Names.snakeCase(field.lastName()).matches(".*(sync|delta).*")
                    && end.envelope().has(field))
        .filter(
            field ->
                Tokens.isOpaque(end.envelope().get(field)) || end.envelope().urlIn(field) != null)
        .findFirst()
        .map(field -> besidePaging(field, end))
        .orElse(null);
  }

  /** A change feed pages by the token that it resumes from. */
  private @Nullable Finding<Cursor> inFeed(Token token) {
    List<String> steps = prober.sample().page().request().url().pathSegments();
    boolean named =
        Names.SYNC.fits(steps.get(steps.size() - 1))
            || Names.snakeCase(token.source().lastName() + "_" + token.target().lastName())
                .matches(".*(sync|delta).*");
    if (!named
        || token.source().origin() == Field.Origin.LAST_RECORD
        || token.bound() != Paging.Bound.EXCLUSIVE) {
      return null;
    }
    Cursor cursor = new SyncToken(token.source(), token.target(), token.first(), deletedFlag());
    if (last == null) {
      return Finding.unproven(
          cursor, "this looks like a feed of changes, but no probe reached its end");
    }
    return new Basis(prober.sample().plan(), last).envelope().has(token.source())
        ? Finding.proven(
            cursor,
            "the feed's last page still gives "
                + token.source()
                + " to go on from. That edits enter it rests on its name")
        : null;
  }

  /** The last page gives a token or link of another kind than the pages before it. */
  private @Nullable Finding<Cursor> besidePaging(Field field, Basis end) {
    HttpUrl link = end.envelope().urlIn(field);
    if (link != null) {
      return paging.value().step() instanceof Link || paging.value().target() == null
          ? Finding.unproven(
              new SyncToken(field, null, null, deletedFlag()),
              "the last page has " + field + ", but no probe has followed it")
          : null;
    }
    Experiment experiment = new Experiment(prober, end, null);
    int all = prober.sample().page().size();
    Question question =
        new Question(
            end.plan(),
            Objects.requireNonNull(end.envelope().get(field)),
            page -> page.size() >= all,
            null,
            "Only changes, with " + field + " sent as");
    Slot named = Objects.requireNonNull(new Tokens(experiment).guess(field).target());
    Slot slot =
        new NameSearch<Slot>(
                prober,
                question,
                (found, walk) ->
                    walk.failed() || found.equals(paging.value().target()) ? null : found)
            .among(
                List.of(named),
                experiment.slotsFor(
                    experiment.spelled(List.of(field.lastName(), "sync token", "since"))));
    return slot == null
        ? null
        : Finding.proven(
            new SyncToken(field, slot, null, deletedFlag()),
            "sending " + field + " as " + slot + " left out the records read before");
  }

  /** Feeds mark only the deleted rows, so a sample without one still gets the usual flag. */
  private String deletedFlag() {
    if (prober.rows().key().isEmpty()) {
      return "";
    }
    return prober.rows().all().stream()
        .flatMap(record -> record.keySet().stream())
        .filter(Names.DELETED::fits)
        .findFirst()
        .orElse("deleted");
  }
}
