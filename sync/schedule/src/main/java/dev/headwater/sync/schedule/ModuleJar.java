package dev.headwater.sync.schedule;

import dev.headwater.failure.Failure;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.function.Predicate;

/**
 * The jar of a module with large libraries, which is loaded only by a command that needs it.
 *
 * @param module its folder in a checkout
 */
public record ModuleJar(String module, String name) {
  /** The first wanted service that the parent or the jar has. */
  public <T> T load(Class<T> service, ClassLoader parent, Predicate<T> wanted) {
    Path home = Path.of(System.getProperty("headwater.home", ""));
    Path installed = home.resolve("lib").resolve(name);
    Path jar = Files.exists(installed) ? installed : home.resolve(module + "/target/" + name);
    try {
      ClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, parent);
      return ServiceLoader.load(service, loader).stream()
          .map(ServiceLoader.Provider::get)
          .filter(wanted)
          .findFirst()
          .orElseThrow(
              () -> Failure.config(null, jar + " is missing; start this through ./headwater"));
    } catch (MalformedURLException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
