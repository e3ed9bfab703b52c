package dev.headwater.template.syntax;

import io.pebbletemplates.pebble.node.BodyNode;
import java.util.List;

/** The statements that bind names, and the blocks they can take a value from. */
final class Statements {
  private Statements() {}

  record Assignment(Assignee target, Expression value) implements Statement {
    @Override
    public void execute(Frame frame) {
      frame.evaluation().spend(1);
      target.assign(value.evaluate(frame), frame);
    }
  }

  static Statement with(List<Assignment> assignments, BodyNode body) {
    return frame -> {
      Frame inner = frame.nested();
      for (Assignment assignment : assignments) {
        assignment.target().assign(assignment.value().evaluate(frame), inner);
      }
      PebbleBridge.render(body, inner);
    };
  }

  /** The text that a block prints. */
  static Expression captured(BodyNode body) {
    return frame -> {
      Frame inner = frame.capturing();
      PebbleBridge.render(body, inner);
      return inner.output().text();
    };
  }
}
