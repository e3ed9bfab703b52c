package dev.headwater.custom;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.spi.ComponentFactory;
import dev.headwater.spi.Plugin;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.jar.JarFile;

/** Loads plug-in jars, each apart from the others and from Headwater's own libraries. */
public final class Plugins {
  private Plugins() {}

  /** The jars' factories by class name. */
  public static Map<String, ComponentFactory> load(List<Path> jars) {
    Map<String, ComponentFactory> factories = new HashMap<>();
    for (Path jar : jars) {
      for (Map.Entry<String, ComponentFactory> entry : factoriesIn(jar).entrySet()) {
        if (factories.put(entry.getKey(), entry.getValue()) != null) {
          throw refusal(jar, "an earlier plug-in supplies " + entry.getKey() + " too");
        }
      }
    }
    return Map.copyOf(factories);
  }

  private static Map<String, ComponentFactory> factoriesIn(Path jar) {
    if (!Files.isRegularFile(jar)) {
      throw refusal(jar, "there is no such plug-in jar");
    }
    Map<String, ComponentFactory> factories = new TreeMap<>();
    try {
      new JarFile(jar.toFile()).close();
      // Never closed: its classes load lazily, for as long as the manifest is in use.
      ClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, new SpiOnly());
      for (Plugin plugin : ServiceLoader.load(Plugin.class, loader)) {
        factories.putAll(plugin.factories());
      }
    } catch (IOException unreadable) {
      throw refusal(jar, "a plug-in must be a jar, and this cannot be read as one");
    } catch (ServiceConfigurationError | LinkageError | RuntimeException broken) {
      throw refusal(
          jar, "the plug-in cannot be loaded: " + requireNonNullElse(broken.getCause(), broken));
    }
    if (factories.isEmpty()) {
      throw refusal(
          jar,
          "the jar supplies no component; name its Plugin class in META-INF/services/"
              + Plugin.class.getName());
    }
    return factories;
  }

  private static Failure refusal(Path jar, String reason) {
    return Failure.config(Location.of(jar.toString()), reason);
  }

  private static final class SpiOnly extends ClassLoader {
    SpiOnly() {
      super(getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (!name.startsWith(Plugin.class.getPackageName() + ".")) {
        throw new ClassNotFoundException(name);
      }
      return Plugin.class.getClassLoader().loadClass(name);
    }
  }
}
