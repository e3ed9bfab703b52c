package dev.headwater.run;

import dev.headwater.failure.Location;
import dev.headwater.secret.Secrets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A run's doubts. Each is told once for its stream, unless the manifest dismisses it. */
public final class Doubts {
  private final Listener listener;
  private final Secrets secrets;
  private final Map<List<String>, Collection<Doubt.Code>> dismissed = new ConcurrentHashMap<>();
  private final Map<String, List<Doubt>> raised = new HashMap<>();
  private final Map<String, Doubt> suspected = new ConcurrentHashMap<>();
  private final Set<String> refuted = ConcurrentHashMap.newKeySet();

  Doubts(Listener listener, Secrets secrets) {
    this.listener = listener;
    this.secrets = secrets;
  }

  /** What a stream dismisses also covers the parents that are read for it. */
  public void dismiss(Origin origin, Collection<Doubt.Code> codes) {
    if (!codes.isEmpty()) {
      dismissed.put(List.of(origin.stream(), origin.reading()), codes);
    }
  }

  void raise(Origin origin, Doubt.Code code, Location location, String evidence, String cure) {
    if (counts(origin, code)) {
      tell(describe(origin, code, location, evidence, cure));
    }
  }

  /** What a suspicion rests on. */
  public record Grounds(String evidence, String cure) {}

  /** Raises a doubt at the stream's end, unless any of its slices refutes it. */
  public void suspect(
      Origin origin, Doubt.Code code, Location location, Supplier<Optional<Grounds>> search) {
    String subject = subjectOf(origin, code, location);
    if (counts(origin, code) && !refuted.contains(subject) && !suspected.containsKey(subject)) {
      search
          .get()
          .map(found -> describe(origin, code, location, found.evidence(), found.cure()))
          .ifPresent(doubt -> suspected.putIfAbsent(subject, doubt));
    }
  }

  public void refute(Origin origin, Doubt.Code code, Location location) {
    refuted.add(subjectOf(origin, code, location));
  }

  /** Ends a stream: what is still suspected of it becomes a doubt. */
  public void settle(String stream) {
    suspected.forEach(
        (subject, doubt) -> {
          if (doubt.stream().equals(stream) && !refuted.contains(subject)) {
            tell(doubt);
          }
        });
  }

  public synchronized List<Doubt> about(String stream) {
    return List.copyOf(raised.getOrDefault(stream, List.of()));
  }

  private void tell(Doubt doubt) {
    if (isFirstOfItsKind(doubt)) {
      listener.doubted(doubt);
    }
  }

  private synchronized boolean isFirstOfItsKind(Doubt doubt) {
    List<Doubt> earlier = raised.computeIfAbsent(doubt.stream(), unused -> new ArrayList<>());
    return earlier.stream().noneMatch(other -> other.code() == doubt.code()) && earlier.add(doubt);
  }

  // A lookup, such as a schema's, often wants only the start of a list.
  private boolean counts(Origin origin, Doubt.Code code) {
    return origin.purpose() != Origin.Purpose.LOOKUP
        && !dismisses(origin.stream(), origin.reading(), code)
        && !dismisses(origin.stream(), origin.stream(), code);
  }

  private boolean dismisses(String stream, String reading, Doubt.Code code) {
    return dismissed.getOrDefault(List.of(stream, reading), List.of()).contains(code);
  }

  private Doubt describe(
      Origin origin, Doubt.Code code, Location location, String evidence, String cure) {
    String whose =
        origin.purpose() == Origin.Purpose.PARENT
            ? ("in its parent " + origin.reading()).strip() + ", "
            : "";
    return new Doubt(
        origin.stream(), code, location, secrets.mask(whose + evidence), secrets.mask(cure));
  }

  private static String subjectOf(Origin origin, Doubt.Code code, Location location) {
    return origin.stream() + "\0" + origin.reading() + "\0" + code.name() + location;
  }
}
