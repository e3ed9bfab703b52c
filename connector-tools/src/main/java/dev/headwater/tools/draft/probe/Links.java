package dev.headwater.tools.draft.probe;

import dev.headwater.http.Request;
import dev.headwater.tools.draft.plan.Field;
import dev.headwater.tools.draft.plan.Paging;
import dev.headwater.tools.draft.plan.Paging.Link;
import dev.headwater.tools.draft.plan.Paging.NothingFollows;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;

/** Paging by a URL that the response gives. */
record Links(Experiment experiment) {
  private static final int MAX_TRIED = 3;

  /** The fields whose URL may lead to the next page, the likeliest first. */
  List<Field> fields() {
    Envelope envelope = experiment.envelope();
    HttpUrl asked = request().url();
    return envelope.values().keySet().stream()
        .filter(field -> !Names.BACKWARDS.fits(field.name()) && !Names.SYNC.fits(field.lastName()))
        .filter(
            field -> {
              HttpUrl url = envelope.urlIn(field);
              return url != null
                  && !url.equals(asked)
                  && (isNamed(field)
                      || (url.encodedPath().equals(asked.encodedPath())
                          && url.query() != null
                          && !Names.words(field.name()).contains("last")));
            })
        .sorted(Comparator.comparing(field -> !isNamed(field)))
        .limit(MAX_TRIED)
        .toList();
  }

  static boolean isNamed(Field field) {
    return Names.NEXT.fits(field.name());
  }

  /** A parameter that the link gives another value would go out twice, so the link's counts. */
  Paging paging(Field field) {
    HttpUrl link = experiment.envelope().urlIn(field);
    HttpUrl asked = request().url();
    Set<String> replaced =
        asked.queryParameterNames().stream()
            .filter(name -> link != null && link.queryParameter(name) != null)
            .filter(
                name ->
                    link != null
                        && !link.queryParameterValues(name)
                            .equals(asked.queryParameterValues(name)))
            .collect(Collectors.toSet());
    return new Paging(new Link(field), new NothingFollows(), replaced, false);
  }

  Trial test(Field field) {
    Paging paging = paging(field);
    HttpUrl link = experiment.envelope().urlIn(field);
    HttpUrl asked = request().url();
    if (link == null || !link.resolve("/").equals(asked.resolve("/"))) {
      return new Trial(
          paging,
          Trial.Result.UNTESTED,
          "it leads to another server, which probes never call",
          Walk.NOT_SENT);
    } else if (!request().method().equals("GET")
        && !link.encodedPath().equals(asked.encodedPath())) {
      return new Trial(
          paging,
          Trial.Result.UNTESTED,
          "it leads to another path, to which probes never post",
          Walk.NOT_SENT);
    }
    Trial trial = experiment.test(paging, true, "Page 2, from " + field);
    Page refusal = trial.walk().refusal();
    boolean addsFilters = !link.queryParameterNames().containsAll(asked.queryParameterNames());
    if (trial.result() != Trial.Result.REFUTED
        || !addsFilters
        || (refusal != null && refusal.status() == 404)) {
      return trial;
    }
    Trial alone =
        experiment.test(
            experiment.withoutFilters(paging, slot -> true),
            true,
            "Page 2, from " + field + " alone");
    return alone.holds() ? alone : trial;
  }

  private Request request() {
    return experiment.basis().page().request();
  }
}
