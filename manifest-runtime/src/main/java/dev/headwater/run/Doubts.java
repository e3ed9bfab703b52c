package dev.headwater.run;

import dev.headwater.failure.Location;
import dev.headwater.secret.Secrets;
import dev.headwater.value.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's doubts. Each is told once for its stream, unless the manifest dismisses it. */
public final class Doubts {
  private final Listener listener;
  private final Secrets secrets;
  private final Map<List<String>, Collection<Doubt.Code>> dismissed = new ConcurrentHashMap<>();
  private final Map<String, List<Doubt>> raised = new HashMap<>();
  private final Suspicions strong = new Suspicions();
  private final Suspicions weak = new Suspicions();

  Doubts(Listener listener, Secrets secrets) {
    this.listener = listener;
    this.secrets = secrets;
  }

  /** What a doubt rests on. */
  public record Grounds(String evidence, String cure, @Nullable Remedy remedy) {
    public Grounds(String evidence, String cure) {
      this(evidence, cure, null);
    }
  }

  /** Signs that count at the stream's end, unless any of its slices refutes them. */
  public final class Suspicions {
    private final Map<String, Doubt> suspected = new ConcurrentHashMap<>();
    private final Set<String> refuted = ConcurrentHashMap.newKeySet();

    private Suspicions() {}

    /** The search runs only while its outcome is still open. */
    public void suspect(
        Origin origin, Doubt.Code code, Location location, Supplier<Optional<Grounds>> search) {
      if (isOpen(origin, code, location) && !holds(origin, code, location)) {
        search
            .get()
            .map(grounds -> describe(origin, code, location, grounds))
            .ifPresent(doubt -> suspected.putIfAbsent(subjectOf(origin, code, location), doubt));
      }
    }

    /** Whether it is neither refuted nor dismissed. */
    public boolean isOpen(Origin origin, Doubt.Code code, Location location) {
      return counts(origin, code) && !refuted.contains(subjectOf(origin, code, location));
    }

    public boolean holds(Origin origin, Doubt.Code code, Location location) {
      return suspected.containsKey(subjectOf(origin, code, location));
    }

    public void refute(Origin origin, Doubt.Code code, Location location) {
      refuted.add(subjectOf(origin, code, location));
    }

    private Stream<Doubt> about(String stream) {
      return suspected.entrySet().stream()
          .filter(entry -> !refuted.contains(entry.getKey()))
          .map(Map.Entry::getValue)
          .filter(doubt -> doubt.stream().equals(stream));
    }
  }

  /** The suspicions that become doubts. */
  public Suspicions strong() {
    return strong;
  }

  /** The suspicions that a correct connector can raise too, which become hints. */
  public Suspicions weak() {
    return weak;
  }

  /** What a stream dismisses also covers the parents that are read for it. */
  public void dismiss(Origin origin, Collection<Doubt.Code> codes) {
    if (!codes.isEmpty()) {
      dismissed.put(List.of(origin.stream(), origin.reading()), codes);
    }
  }

  public void raise(Origin origin, Doubt.Code code, Location location, Grounds grounds) {
    if (counts(origin, code)) {
      tell(describe(origin, code, location, grounds));
    }
  }

  /** Ends a stream: what is still suspected of it becomes a doubt or a hint. */
  public void settle(String stream) {
    strong.about(stream).forEach(this::tell);
    hint(stream, weak.about(stream));
  }

  /** Ends a stream of which too little was read for any suspicion to be more than a hint. */
  public void settleSample(String stream) {
    hint(stream, Stream.concat(strong.about(stream), weak.about(stream)));
  }

  public synchronized List<Doubt> about(String stream) {
    return List.copyOf(raised.getOrDefault(stream, List.of()));
  }

  private void hint(String stream, Stream<Doubt> hints) {
    Set<Doubt.Code> told = EnumSet.noneOf(Doubt.Code.class);
    about(stream).forEach(doubt -> told.add(doubt.code()));
    hints.filter(hint -> told.add(hint.code())).forEach(listener::hinted);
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

  private Doubt describe(Origin origin, Doubt.Code code, Location location, Grounds grounds) {
    String whose =
        origin.purpose() == Origin.Purpose.PARENT
            ? ("in its parent " + origin.reading()).strip() + ", "
            : "";
    Remedy remedy = grounds.remedy();
    return new Doubt(
        origin.stream(),
        code,
        location,
        secrets.mask(whose + grounds.evidence()),
        secrets.mask(grounds.cure()),
        origin.reading(),
        remedy == null || secrets.occurIn(Json.print(remedy.value())) ? null : remedy);
  }

  private static String subjectOf(Origin origin, Doubt.Code code, Location location) {
    return origin.stream() + "\0" + origin.reading() + "\0" + code.name() + location;
  }
}
