package dev.headwater.template.syntax;

import dev.headwater.value.Python;
import io.pebbletemplates.pebble.error.PebbleException;
import io.pebbletemplates.pebble.extension.NodeVisitor;
import io.pebbletemplates.pebble.node.BodyNode;
import io.pebbletemplates.pebble.node.PrintNode;
import io.pebbletemplates.pebble.node.RenderableNode;
import io.pebbletemplates.pebble.node.RootNode;
import io.pebbletemplates.pebble.template.EvaluationContextImpl;
import io.pebbletemplates.pebble.template.Hierarchy;
import io.pebbletemplates.pebble.template.PebbleTemplateImpl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Joins our expressions to Pebble's nodes. No Pebble engine is built: its loader, extensions and
 * globals would cost start-up time, and a template must not reach them.
 */
final class PebbleBridge {
  private static final PebbleTemplateImpl OWNER =
      new PebbleTemplateImpl(null, new RootNode(new BodyNode(0, List.of())), "template");

  private PebbleBridge() {}

  static RenderableNode print(Expression expression) {
    return new PrintNode(new Adapter(expression, false), 0);
  }

  static io.pebbletemplates.pebble.node.expression.Expression<?> condition(Expression expression) {
    return new Adapter(expression, true);
  }

  static void render(BodyNode body, Frame frame) {
    try {
      body.render(OWNER, frame.output(), new FrameContext(frame));
    } catch (PebbleException wrapped) {
      // Pebble's if node wraps whatever its condition throws.
      throw wrapped.getCause() instanceof RuntimeException cause ? cause : wrapped;
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** The text that a block prints. */
  static Expression captured(BodyNode body) {
    return frame -> {
      Frame inner = frame.capturing();
      render(body, inner);
      return inner.output().text();
    };
  }

  static Frame frameOf(EvaluationContextImpl context) {
    return ((FrameContext) context).frame;
  }

  /** Pebble gets no scopes: its chain is a stack, and a macro outlives its block. */
  private static final class FrameContext extends EvaluationContextImpl {
    private final Frame frame;

    FrameContext(Frame frame) {
      super(
          OWNER,
          false,
          Locale.ROOT,
          -1,
          null,
          null,
          null,
          List.of(),
          Map.of(),
          null,
          new Hierarchy(OWNER),
          null);
      this.frame = frame;
    }
  }

  /** Hands Pebble a finished boolean or text, since its own truth and printing are Java's. */
  private record Adapter(Expression expression, boolean isCondition)
      implements io.pebbletemplates.pebble.node.expression.Expression<Object> {
    @Override
    public Object evaluate(PebbleTemplateImpl template, EvaluationContextImpl context) {
      Frame frame = frameOf(context);
      Object value = expression.evaluate(frame);
      return isCondition ? Python.truthy(value) : frame.output().print(value);
    }

    @Override
    public int getLineNumber() {
      return 0;
    }

    @Override
    public void accept(NodeVisitor visitor) {
      visitor.visit(this);
    }
  }
}
