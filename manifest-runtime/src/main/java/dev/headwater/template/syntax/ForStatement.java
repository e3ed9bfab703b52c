package dev.headwater.template.syntax;

import dev.headwater.template.python.Sequences;
import dev.headwater.value.Python;
import io.pebbletemplates.pebble.node.BodyNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop. Each turn has a scope of its own, so what it sets is gone by the next. */
record ForStatement(
    Assignee target,
    Expression items,
    @Nullable Expression filter,
    boolean recursive,
    BodyNode body,
    @Nullable BodyNode otherwise)
    implements Statement {
  @Override
  public void execute(Frame frame) {
    run(items.evaluate(frame), frame, 0);
  }

  void run(@Nullable Object iterable, Frame frame, int depth) {
    List<@Nullable Object> chosen = new ArrayList<>();
    for (Object item : Sequences.copy(iterable)) {
      frame.evaluation().spend(1);
      if (filter == null || Python.truthy(filter.evaluate(turn(item, frame)))) {
        chosen.add(item);
      }
    }
    Loop loop = new Loop(this, frame, chosen, depth);
    for (Object item : chosen) {
      Frame turn = turn(item, frame);
      turn.set("loop", loop);
      PebbleBridge.render(body, turn);
      loop.advance();
    }
    if (chosen.isEmpty() && otherwise != null) {
      PebbleBridge.render(otherwise, frame.nested());
    }
  }

  private Frame turn(@Nullable Object item, Frame frame) {
    Frame turn = frame.nested();
    target.assign(item, turn);
    return turn;
  }
}
