package dev.headwater.python;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.TestPython;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Binder;
import dev.headwater.manifest.CustomDefinition;
import dev.headwater.manifest.ForeignClasses;
import dev.headwater.manifest.Registry;
import dev.headwater.protocol.Message.Level;
import dev.headwater.run.Listener;
import dev.headwater.run.Run;
import dev.headwater.run.StagingFolder;
import dev.headwater.secret.Secrets;
import dev.headwater.testing.FakeTicker;
import dev.headwater.tokens.TokenKeeper;
import dev.headwater.value.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** A run whose Python objects are called directly, with no stream around them. */
final class HostBench implements AutoCloseable, Listener, ForeignClasses {
  final FakeTicker ticker = new FakeTicker();
  final List<String> logs = new CopyOnWriteArrayList<>();
  final List<String> savedConfigs = new CopyOnWriteArrayList<>();
  final Run run;
  private final Program program;

  HostBench(String source) {
    this(source, TestPython.interpreter(), Map.of());
  }

  HostBench(String source, Path interpreter, Map<String, String> variables) {
    program = new Program("shop/components.py", source, unused -> interpreter);
    Node.Mapping config =
        (Node.Mapping)
            Node.of(Map.of("login", Map.of("token", "made-up-token")), Location.of("config"));
    run =
        new Run(
            config,
            config,
            false,
            new Run.Environment(
                Clock.fixed(Instant.parse("2021-03-04T05:06:07.5Z"), ZoneOffset.UTC),
                ticker,
                request -> {
                  throw new IOException("offline");
                },
                this,
                new Secrets(),
                new StagingFolder(""),
                TokenKeeper.none(),
                false,
                variables));
    run.secrets().add("made-up-token");
  }

  /** The object that this YAML defines, in m.yaml. */
  PythonObject object(String yaml) {
    Registry registry = new Registry(List.of(), Map.of()).with(this);
    Node node = Documents.parse(yaml, "m.yaml");
    return (PythonObject) Binder.bind(registry, node, Supplier.class, "component").get();
  }

  /** Calls a method of the class Probe. */
  Object probe(String method, Object... arguments) {
    return invoke(object("class_name: components.Probe"), method, arguments);
  }

  Object invoke(PythonObject object, String method, Object... arguments) {
    return object.call(
        run.context(),
        "calls.invoke",
        Map.of("method", method, "arguments", Arrays.asList(arguments)));
  }

  @Override
  public Object bind(CustomDefinition definition, Class<?> role) {
    PythonObject object = new PythonObject(program, definition, "CustomTransformation");
    return (Supplier<PythonObject>) () -> object;
  }

  @Override
  public String whyNot(String className) {
    return "";
  }

  @Override
  public void log(Level level, String message) {
    logs.add(level + " " + message);
  }

  @Override
  public void configChanged(Map<String, Object> config) {
    savedConfigs.add(Json.print(config));
  }

  @Override
  public void close() {
    run.close();
  }
}
