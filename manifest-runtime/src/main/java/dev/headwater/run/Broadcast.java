package dev.headwater.run;

import dev.headwater.failure.Location;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.Message.Status;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes every event to two listeners in turn. */
record Broadcast(Listener first, Listener second) implements Listener {
  @Override
  public void log(Level level, String message) {
    each(listener -> listener.log(level, message));
  }

  @Override
  public void status(String stream, Status status) {
    each(listener -> listener.status(stream, status));
  }

  @Override
  public void planned(String stream, List<List<String>> primaryKey, String cursorField) {
    each(listener -> listener.planned(stream, primaryKey, cursorField));
  }

  @Override
  public void cursorStarted(Origin origin, CursorStart start) {
    each(listener -> listener.cursorStarted(origin, start));
  }

  @Override
  public void sliceStarted(Origin origin) {
    each(listener -> listener.sliceStarted(origin));
  }

  @Override
  public void startedOver(Origin origin) {
    each(listener -> listener.startedOver(origin));
  }

  @Override
  public void exchanged(Origin origin, Exchange exchange) {
    each(listener -> listener.exchanged(origin, exchange));
  }

  @Override
  public void pageRead(Origin origin, long extracted, long kept) {
    each(listener -> listener.pageRead(origin, extracted, kept));
  }

  @Override
  public void pagingStopped(Origin origin, String reason) {
    each(listener -> listener.pagingStopped(origin, reason));
  }

  @Override
  public void rendered(Location template, @Nullable Object value) {
    each(listener -> listener.rendered(template, value));
  }

  @Override
  public void estimated(String stream, long records) {
    each(listener -> listener.estimated(stream, records));
  }

  @Override
  public void limitReached(String stream, Limit limit) {
    each(listener -> listener.limitReached(stream, limit));
  }

  @Override
  public void doubted(Doubt doubt) {
    each(listener -> listener.doubted(doubt));
  }

  @Override
  public void hinted(Doubt hint) {
    each(listener -> listener.hinted(hint));
  }

  @Override
  public void record(String stream, Map<String, @Nullable Object> data) {
    each(listener -> listener.record(stream, data));
  }

  @Override
  public void state(String stream, Map<String, @Nullable Object> state) {
    each(listener -> listener.state(stream, state));
  }

  @Override
  public void configWillChange(List<String> token) {
    each(listener -> listener.configWillChange(token));
  }

  @Override
  public void tokenKept(Location authenticator) {
    each(listener -> listener.tokenKept(authenticator));
  }

  @Override
  public void configChanged(Map<String, @Nullable Object> config) {
    each(listener -> listener.configChanged(config));
  }

  @Override
  public void failed(String stream, Problem problem) {
    each(listener -> listener.failed(stream, problem));
  }

  private void each(Consumer<Listener> event) {
    event.accept(first);
    event.accept(second);
  }
}
