package dev.headwater.template.syntax;

import dev.headwater.template.python.Namespace;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Sequences;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a value is assigned to. */
interface Assignee {
  void declare(NameTracker names);

  void assign(@Nullable Object value, Frame frame);

  record Name(String name) implements Assignee {
    @Override
    public void declare(NameTracker names) {
      names.assign(name);
    }

    @Override
    public void assign(@Nullable Object value, Frame frame) {
      frame.set(name, value);
    }
  }

  record Member(String owner, String name) implements Assignee {
    @Override
    public void declare(NameTracker names) {
      names.read(owner);
    }

    @Override
    public void assign(@Nullable Object value, Frame frame) {
      if (!(frame.get(owner) instanceof Namespace namespace)) {
        throw PythonError.of(
            "cannot set " + owner + "." + name + ", because " + owner + " is not a namespace()");
      }
      namespace.attributes().put(name, value);
    }
  }

  record Unpacking(List<Assignee> parts) implements Assignee {
    @Override
    public void declare(NameTracker names) {
      parts.forEach(part -> part.declare(names));
    }

    @Override
    public void assign(@Nullable Object value, Frame frame) {
      List<?> items = Sequences.unpack(value, parts.size());
      for (int i = 0; i < parts.size(); i++) {
        parts.get(i).assign(items.get(i), frame);
      }
    }
  }
}
