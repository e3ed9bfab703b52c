package dev.headwater.tools.audit;

import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** An API of dated entries, with a switch for each way in which real ones surprise. */
final class Ledger {
  record Entry(long id, LocalDateTime created, LocalDateTime updated) {}

  final List<Entry> entries = new CopyOnWriteArrayList<>();
  boolean excludesStart;
  boolean excludesEnd;
  boolean ignoresFilter;
  boolean filtersOnCreation;
  boolean newestFirst;
  boolean shufflesEachPage;
  boolean stampsEachAnswer;
  boolean linksNextPage;
  int hoursBehindUtc;
  int firstPage = 1;
  int largestPage = 100;
  int idsWrapAt = 1000;
  private int answers;

  /** Two and a half days and ten minutes apart from 2026-01-01, but 20 and 21 share their time. */
  Ledger() {
    LocalDateTime start = LocalDateTime.parse("2026-01-01T03:00:00");
    for (int id = 1; id <= 22; id++) {
      LocalDateTime updated = start.plusMinutes(3610L * (id == 21 ? 20 : id));
      updated = id == 12 ? entries.get(10).updated().plusHours(1) : updated;
      entries.add(new Entry(id, start.plusMinutes(id), updated));
    }
  }

  Reply answer(Call call) {
    LocalDateTime from = bound(call.query("from"), LocalDateTime.MIN);
    LocalDateTime to = bound(call.query("to"), LocalDateTime.MAX);
    int size = Math.min(largestPage, Integer.parseInt(call.query("size", "100")));
    int page = call.query("page") == null ? 0 : Integer.parseInt(call.query("page")) - firstPage;
    List<Entry> matching = new ArrayList<>(entries);
    matching.removeIf(
        entry -> {
          LocalDateTime time = filtersOnCreation ? entry.created() : entry.updated();
          return time.isBefore(from)
              || time.isAfter(to)
              || (excludesStart && time.equals(from))
              || (excludesEnd && time.equals(to));
        });
    if (newestFirst) {
      Collections.reverse(matching);
    } else if (shufflesEachPage) {
      Collections.shuffle(matching, new Random(page * 31L + size));
    }
    String stamp = stampsEachAnswer ? ",'answer':" + answers++ : "";
    boolean linked = linksNextPage && (page + 1) * size < matching.size();
    String next =
        "<%s>; rel=\"next\"".formatted(call.url().resolve("?page=" + (page + firstPage + 1)));
    Reply reply =
        Reply.json(
            matching.stream()
                .skip((long) page * size)
                .limit(size)
                .map(
                    entry ->
                        "{'id':%d,'at':'%s:00'%s}"
                            .formatted(entry.id() % idsWrapAt, entry.updated(), stamp))
                .collect(Collectors.joining(",", "{'data':[", "]}")));
    return linked ? reply.header("Link", next) : reply;
  }

  private LocalDateTime bound(String text, LocalDateTime absent) {
    return text == null || ignoresFilter
        ? absent
        : LocalDateTime.parse(text).plusHours(hoursBehindUtc);
  }
}
