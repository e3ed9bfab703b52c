package dev.headwater.tools.publish;

import dev.headwater.engine.PythonNeeds;
import dev.headwater.failure.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Decides whether this machine can give an image a connector's Python, and proves the copy. */
final class ConnectorPython {
  private ConnectorPython() {}

  static void requirePossible(String system) {
    if (!system.equals("Linux")) {
      throw Failure.config(
          null,
          "the image would lack a Python for Linux, since it gets a copy of this machine's and this is %s; publish this connector on Linux"
              .formatted(system));
    }
  }

  /** Narrows a base's architectures to the one that this machine's Python is for. */
  static List<String> architecturesOn(BaseImage base, PublishListener listener) {
    String own = LocalBase.architecture();
    if (!base.architectures().contains(own)) {
      throw Failure.config(
          null,
          ("the image would lack a Python for linux/%s, since it gets a copy of this machine's and"
                  + " the base %s is not for linux/%s; use a base that is, or publish on %1$s")
              .formatted(base.architectures().get(0), base.name(), own));
    }
    for (String other : base.architectures()) {
      if (!other.equals(own)) {
        listener.warned(
            "the image is not for linux/%s, since it gets a copy of this machine's Python, which is for linux/%s"
                .formatted(other, own));
      }
    }
    return List.of(own);
  }

  static Layer stage(PythonNeeds needs, Path root, PublishListener listener)
      throws IOException, InterruptedException {
    Path python = needs.code().interpreter(listener::started);
    listener.started("Copying Python and its packages");
    Layer layer = PythonLayer.stage(root, python.toAbsolutePath());
    listener.started("Loading the Python classes in the copy");
    needs.requireClassesIn(layer.staged(ImageLayout.PYTHON));
    return layer;
  }
}
