package dev.headwater.custom.python;

import dev.headwater.python.PythonObject;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.HttpRequester;
import dev.headwater.retry.BackoffStrategy;
import dev.headwater.retry.ErrorHandler;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The adapter that fits a Python object to each place of a manifest. */
final class PythonRoles {
  private static final Map<Class<?>, Role> ROLES = new HashMap<>();

  static {
    // Records and pages.

    // Requests.
    add(Authenticator.class, "CustomAuthenticator", PythonAuthenticator::new);
    add(HttpRequester.class, "CustomRequester", PythonRequester::bind);
    add(ErrorHandler.class, "CustomErrorHandler", PythonErrorHandler::new);
    add(BackoffStrategy.class, "CustomBackoffStrategy", PythonBackoff::new);

    // Slices, state, schemas and the config.
  }

  private PythonRoles() {}

  static @Nullable Role of(Class<?> role) {
    return ROLES.get(role);
  }

  static <T> void add(Class<T> role, String type, Function<PythonObject, T> adapt) {
    ROLES.put(role, new Role(type, adapt));
  }

  /**
   * One place of a manifest.
   *
   * @param type what a manifest calls a custom component there
   */
  record Role(String type, Function<PythonObject, ?> adapt) {}
}
