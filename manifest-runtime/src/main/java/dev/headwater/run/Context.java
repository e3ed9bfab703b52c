package dev.headwater.run;

import dev.headwater.failure.Location;
import dev.headwater.http.ClientIdentity;
import dev.headwater.http.Transport;
import dev.headwater.protocol.Message.Level;
import dev.headwater.template.Scope;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where in a run a component is working. It is immutable: each step down makes a new one.
 *
 * @param scope the variables that templates see here
 * @param dependent the child that saves the state of a parent that is read from here, if any
 * @param identity the client certificate of the requester that is being authenticated, if any
 */
public record Context(
    Run run,
    Origin origin,
    Scope scope,
    SelectedStreams selected,
    Throttle throttle,
    @Nullable Dependent dependent,
    @Nullable Supplier<ClientIdentity> identity) {
  public Context {
    if (!(scope.owner() instanceof Owner owner
        && owner.is(origin, selected, throttle, dependent, identity))) {
      scope = scope.ownedBy(new Owner(run, origin, selected, throttle, dependent, identity));
    }
  }

  /** The context that a scope came from, with that scope's variables. */
  public static Context of(Scope scope) {
    if (!(scope.owner() instanceof Owner owner)) {
      throw new IllegalStateException("this scope belongs to no run");
    }
    return new Context(
        owner.run,
        owner.origin,
        scope,
        owner.selected,
        owner.throttle,
        owner.dependent,
        owner.identity);
  }

  /** The network, with each exchange reported under this context's origin. */
  public Transport transport() {
    return request ->
        run.send(
            origin,
            identity == null || request.identity() != null ? request : request.sentAs(identity));
  }

  /** Tells the listener of a doubt about the stream being read, once for each code. */
  public void doubt(Doubt.Code code, Location location, String evidence, String cure) {
    run.doubts().raise(origin, code, location, new Doubts.Grounds(evidence, cure));
  }

  public void log(Level level, String message) {
    run.log(level, message);
  }

  public void warnOnce(String message) {
    run.warnOnce(message);
  }

  public Context with(String variable, @Nullable Object value) {
    return new Context(
        run, origin, scope.with(variable, value), selected, throttle, dependent, identity);
  }

  public Context in(Scope other) {
    return new Context(run, origin, other, selected, throttle, dependent, identity);
  }

  public Context withSelected(SelectedStreams other) {
    return new Context(run, origin, scope, other, throttle, dependent, identity);
  }

  public Context throttledBy(Throttle other) {
    return new Context(run, origin, scope, selected, other, dependent, identity);
  }

  public Context withDependent(@Nullable Dependent other) {
    return new Context(run, origin, scope, selected, throttle, other, identity);
  }

  public Context withIdentity(Supplier<ClientIdentity> other) {
    return new Context(run, origin, scope, selected, throttle, dependent, other);
  }

  public Context forStream(String name) {
    return at(new Origin(name, name, Slice.WHOLE, Origin.Purpose.RECORDS));
  }

  public Context forParent(String name) {
    return at(new Origin(origin.stream(), name, Slice.WHOLE, Origin.Purpose.PARENT));
  }

  public Context forPurpose(Origin.Purpose purpose) {
    return at(new Origin(origin.stream(), origin.reading(), origin.slice(), purpose));
  }

  public Context forSlice(Slice slice) {
    return at(new Origin(origin.stream(), origin.reading(), slice, origin.purpose()))
        .with("stream_slice", slice);
  }

  /** The catalog's entry for the stream being read. A parent is read without one. */
  public @Nullable Selection selection() {
    return origin.purpose() == Origin.Purpose.RECORDS
        ? selected.byName().get(origin.stream())
        : null;
  }

  public Selection.Range range() {
    Selection selection = selection();
    return selection == null ? Selection.Range.UNCHANGED : selection.range();
  }

  private Context at(Origin other) {
    return new Context(run, other, scope, selected, throttle, dependent, identity);
  }

  /** A context without its scope, which carries this for the components that get only that. */
  private record Owner(
      Run run,
      Origin origin,
      SelectedStreams selected,
      Throttle throttle,
      @Nullable Dependent dependent,
      @Nullable Supplier<ClientIdentity> identity) {
    // Identity, because this runs at each step down, and a slice is costly to compare.
    @SuppressWarnings("ReferenceEquality")
    boolean is(
        Origin otherOrigin,
        SelectedStreams otherSelected,
        Throttle otherThrottle,
        @Nullable Dependent otherDependent,
        @Nullable Supplier<ClientIdentity> otherIdentity) {
      return origin == otherOrigin
          && selected == otherSelected
          && throttle == otherThrottle
          && dependent == otherDependent
          && identity == otherIdentity;
    }
  }

  /**
   * The streams of a read, for the components that depend on it.
   *
   * @param byName the selected streams
   * @param parents the streams that a selected one reads as a parent, whose responses are cached
   */
  public record SelectedStreams(Map<String, Selection> byName, Set<String> parents) {
    public static final SelectedStreams NONE = new SelectedStreams(Map.of(), Set.of());
  }

  /** A stream that saves its parents' states with its own. */
  public interface Dependent {
    /**
     * Where its read ends, or null for now. A parent's state must not pass that, or the next read
     * would not visit the parents whose later children are unread.
     */
    @Nullable OffsetDateTime end();
  }
}
