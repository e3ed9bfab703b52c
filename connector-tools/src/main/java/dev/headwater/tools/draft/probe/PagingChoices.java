package dev.headwater.tools.draft.probe;

import static dev.headwater.tools.draft.probe.Envelope.longer;

import dev.headwater.http.Request;
import dev.headwater.tools.draft.plan.Field;
import dev.headwater.tools.draft.plan.Field.Origin;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Paging.Bound;
import dev.headwater.tools.draft.plan.Paging.Counter;
import dev.headwater.tools.draft.plan.Paging.FewerThan;
import dev.headwater.tools.draft.plan.Paging.Flag;
import dev.headwater.tools.draft.plan.Paging.Link;
import dev.headwater.tools.draft.plan.Paging.NothingFollows;
import dev.headwater.tools.draft.plan.Paging.OnePage;
import dev.headwater.tools.draft.plan.Paging.Token;
import dev.headwater.tools.draft.plan.Slot;
import dev.headwater.tools.draft.plan.Slot.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lists the ways of paging for the user: the one that was found, then guesses, then every kind. */
final class PagingChoices {
  private static final String BY_HAND = "nothing in the request or the response points to it";
  private static final Paging.End UNTIL_EMPTY = new FewerThan(1);

  private final Prober prober;
  private final Experiment experiment;
  private final List<Trial> trials;
  private final boolean searched;
  private final String whyUntried;

  /** Comes right after the search, to see whether that ran to its end. */
  PagingChoices(Prober prober, List<Trial> trials) {
    this.prober = prober;
    this.trials = trials;
    boolean hadProbes = prober.spareProbes() > 0;
    searched = hadProbes && prober.sample().page().size() > 1;
    whyUntried =
        hadProbes ? "the response has too few records to try paging with" : prober.whyStopped();
    experiment =
        new Experiment(
            prober,
            prober.sample(),
            new PageSizes(prober).inRequest().stream().findFirst().orElse(null));
  }

  List<Finding<Paging>> list(@Nullable Finding<Paging> found) {
    List<Finding<Paging>> findings = new ArrayList<>();
    boolean isList = prober.sample().plan().records().isList();
    if (found != null) {
      findings.add(found);
    }
    for (Trial trial : trials) {
      if (trial.result() == Trial.Result.UNTESTED) {
        findings.add(trial.finding().with(ended(trial.paging())));
      }
    }
    if (isList && found == null) {
      findings.addAll(guesses());
    }
    findings.add(onePage(isList, found != null));
    trials.stream()
        .filter(trial -> trial.result() == Trial.Result.REFUTED)
        .forEach(trial -> findings.add(trial.finding().with(ended(trial.paging()))));
    everyKind().forEach(paging -> findings.add(Finding.unproven(ended(paging), BY_HAND)));
    presets().keySet().forEach(paging -> findings.add(Finding.unproven(paging, BY_HAND)));
    return findings;
  }

  /** The tokens that differ in where they go or how they end, as far as the request allows them. */
  Map<Paging, String> presets() {
    Map<Paging, String> presets = new LinkedHashMap<>();
    presets.put(
        token(List.of("last_seq"), Slot.of(Place.QUERY, "since")).with(UNTIL_EMPTY), "feed");
    Request request = prober.sample().page().request();
    if (GraphQlQuery.in(request) != null) {
      List<String> pageInfo = pageInfo();
      presets.put(
          token(longer(pageInfo, "endCursor"), prober.parameters().named("variables.after"))
              .with(new Flag(new Field(Origin.BODY, longer(pageInfo, "hasNextPage")), true)),
          "graphql");
    } else if (request.method().equals("POST")) {
      presets.put(
          token(List.of("bookmark"), prober.parameters().named("bookmark")).with(UNTIL_EMPTY),
          "bookmark");
    }
    return presets;
  }

  /** It lies beside the list of records. */
  private List<String> pageInfo() {
    List<String> list =
        prober.sample().plan().records().path().stream()
            .map(String::valueOf)
            .takeWhile(key -> !key.equals("*"))
            .toList();
    return longer(list.subList(0, Math.max(0, list.size() - 1)), "pageInfo");
  }

  private Paging token(List<String> path, Slot target) {
    return new Tokens(experiment).paging(new Field(Origin.BODY, path), target, Bound.EXCLUSIVE);
  }

  /** The same kind of paging under the user's names. Empty text keeps a name. */
  Finding<Paging> renamed(Finding<Paging> finding, String parameter, String field) {
    Paging paging = finding.value();
    Paging.Step step = paging.step();
    if (step instanceof Counter counter) {
      step =
          new Counter(
              slotNamed(parameter, counter.target()), counter.countsPages(), counter.start());
    } else if (step instanceof Link link) {
      step = new Link(fieldNamed(field, link.source()));
    } else if (step instanceof Token token) {
      Slot target = slotNamed(parameter, token.target());
      step =
          new Token(
              fieldNamed(field, token.source()),
              target,
              target.equals(token.target()) ? token.first() : null,
              token.bound(),
              token.quoted());
    }
    if (step.equals(paging.step())) {
      return finding;
    }
    Paging renamed = Paging.of(step);
    boolean endsAlike = !(step instanceof Counter) && paging.end().equals(UNTIL_EMPTY);
    return Finding.unproven(
        endsAlike ? renamed.with(UNTIL_EMPTY) : ended(renamed),
        "you chose these names, and no probe has tried them");
  }

  private Slot slotNamed(String name, Slot otherwise) {
    if (name.isEmpty() || name.equals(otherwise.name())) {
      return otherwise;
    }
    Slot named = prober.parameters().named(name);
    boolean staysInQuery = otherwise.place() == Place.QUERY && !prober.parameters().has(named);
    return staysInQuery ? Slot.of(Place.QUERY, name) : named;
  }

  private static Field fieldNamed(String name, Field otherwise) {
    if (name.isEmpty() || name.equals(otherwise.name()) || otherwise.equals(Field.NEXT_LINK)) {
      return otherwise;
    }
    Origin origin = otherwise.origin() == Origin.LINK_LIST ? Origin.BODY : otherwise.origin();
    return new Field(
        origin, origin == Origin.HEADER ? List.of(name) : List.of(name.split("\\.", -1)));
  }

  private List<Finding<Paging>> guesses() {
    List<Finding<Paging>> guesses = new ArrayList<>();
    Envelope envelope = experiment.envelope();
    Tokens tokens = new Tokens(experiment);
    String unfilled =
        searched
            ? "all records fit in one page, so %s is empty"
            : "the response has %s, but " + whyUntried;
    for (Field field : envelope.values().keySet()) {
      boolean isEmpty = envelope.get(field) == null || "".equals(envelope.get(field));
      if (isEmpty
          && Names.NEXT.fits(field.name())
          && trials.stream().noneMatch(trial -> field.equals(sourceOf(trial.paging())))) {
        boolean isUrl =
            Names.snakeCase(field.lastName()).matches("next|.*(url|uri|link|href)")
                && prober.declared().keySet().stream().noneMatch(Names.TOKEN::fits);
        guesses.add(
            Finding.unproven(
                ended(isUrl ? Paging.of(new Link(field)) : tokens.guess(field)),
                unfilled.formatted(field)));
      }
    }
    if (searched) {
      return guesses;
    }
    Paging counter = new Counters(experiment).guess();
    Keysets keysets = new Keysets(experiment);
    if (counter != null) {
      guesses.add(
          Finding.unproven(
              counter, "the name " + counter.target() + " suggests it, but " + whyUntried));
    } else if (prober.sample().page().size() > 0) {
      keysets.fields().stream()
          .filter(
              field -> keysets.isSuggested(field) || (envelope.flag() != null && guesses.isEmpty()))
          .limit(1)
          .forEach(
              field ->
                  guesses.add(
                      Finding.unproven(
                          ended(keysets.guess(field)),
                          "the records suggest it, but " + whyUntried)));
    }
    // A search that the budget cut short has still ruled some names out.
    guesses.removeIf(guess -> prober.ignored().contains(guess.value().target()));
    return guesses;
  }

  private Finding<Paging> onePage(boolean isList, boolean pagingFound) {
    if (!isList) {
      return Finding.unproven(Paging.NONE, "the response is a single record");
    }
    String reason = "no parameter that was tried gave a second page";
    if (pagingFound) {
      reason = "this reads only the first response";
    } else if (!searched) {
      reason = "no paging was found, since " + whyUntried;
    }
    if (!pagingFound && experiment.envelope().saysMore()) {
      reason += ", though the response says that more follows";
    }
    return Finding.unproven(
        Paging.of(
            new OnePage(
                new PageSizes(prober)
                    .suspicious(!trials.isEmpty() || experiment.envelope().saysMore()))),
        reason + ". A read warns when its response looks like a full page");
  }

  private List<Paging> everyKind() {
    Parameters parameters = prober.parameters();
    Paging guess = new Counters(experiment).guess();
    Counter named = guess != null && guess.step() instanceof Counter counter ? counter : null;
    Slot page = named != null && named.countsPages() ? named.target() : parameters.named("page");
    Slot offset =
        named != null && !named.countsPages() ? named.target() : parameters.named("offset");
    List<String> key = prober.rows().key().isEmpty() ? List.of("id") : prober.rows().key();
    Tokens tokens = new Tokens(experiment);
    Envelope envelope = experiment.envelope();
    return List.of(
        new Links(experiment).paging(Field.NEXT_LINK),
        Paging.of(new Link(new Field(Origin.BODY, List.of("next")))),
        envelope.bodyFields().stream()
            .filter(field -> Names.NEXT.fits(field.name()) && envelope.urlIn(field) == null)
            .filter(field -> envelope.get(field) instanceof String && envelope.has(field))
            .findFirst()
            .map(tokens::guess)
            .orElseGet(() -> token(List.of("next_cursor"), parameters.named("cursor"))),
        tokens.paging(
            new Field(Origin.HEADER, List.of("X-Next-Cursor")),
            parameters.named("cursor"),
            Bound.EXCLUSIVE),
        Paging.of(new Counter(page, true, 1)),
        Paging.of(new Counter(page, true, 0)),
        Paging.of(new Counter(offset, false, 0)),
        tokens.paging(
            new Field(Origin.LAST_RECORD, key),
            parameters.named("starting_after"),
            Bound.EXCLUSIVE));
  }

  /** The end that the names suggest, for paging whose last page no probe has seen. */
  private Paging ended(Paging paging) {
    Field source = sourceOf(paging);
    if (source == null || !(paging.end() instanceof NothingFollows)) {
      return paging;
    }
    Flag flag = experiment.envelope().flag();
    Paging.End byName = Names.NEXT.fits(source.name()) ? paging.end() : UNTIL_EMPTY;
    return paging.with(Objects.requireNonNullElse(flag, byName));
  }

  private static @Nullable Field sourceOf(Paging paging) {
    if (paging.step() instanceof Token token) {
      return token.source();
    }
    return paging.step() instanceof Link link ? link.source() : null;
  }
}
