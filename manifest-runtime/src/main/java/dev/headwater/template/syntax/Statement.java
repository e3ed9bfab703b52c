package dev.headwater.template.syntax;

import io.pebbletemplates.pebble.extension.NodeVisitor;
import io.pebbletemplates.pebble.node.BodyNode;
import io.pebbletemplates.pebble.node.RenderableNode;
import io.pebbletemplates.pebble.template.EvaluationContextImpl;
import io.pebbletemplates.pebble.template.PebbleTemplateImpl;
import java.io.Writer;
import java.util.List;

/** A node of our own in Pebble's tree. */
interface Statement extends RenderableNode {
  void execute(Frame frame);

  @Override
  default void render(PebbleTemplateImpl template, Writer writer, EvaluationContextImpl context) {
    execute(PebbleBridge.frameOf(context));
  }

  @Override
  default void accept(NodeVisitor visitor) {
    visitor.visit(this);
  }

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
}
