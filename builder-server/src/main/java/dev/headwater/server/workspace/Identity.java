package dev.headwater.server.workspace;

import dev.headwater.value.Values;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The ids of a connector and of its environments. No id is a valid name, so either can be given
 * wherever one is meant.
 *
 * @param name the name that its folder last had, which tells a copy from its original
 * @param environments their ids, by name
 */
record Identity(String id, String name, Map<String, String> environments) {
  private static final long VERSION = 1;
  private static final Pattern ID = Pattern.compile("~[0-9a-f]{16}");
  private static final SecureRandom RANDOM = new SecureRandom();

  static boolean isId(String text) {
    return ID.matcher(text).matches();
  }

  static String newId() {
    return "~" + HexFormat.of().toHexDigits(RANDOM.nextLong());
  }

  /** Null if the value is no identity. */
  static @Nullable Identity fromJson(@Nullable Object value) {
    Map<String, @Nullable Object> object = Values.objectOrEmpty(value);
    Map<String, String> environments = new TreeMap<>();
    Values.objectOrEmpty(object.get("environments"))
        .forEach((name, id) -> environments.put(name, String.valueOf(id)));
    String id = String.valueOf(object.get("id"));
    String name = String.valueOf(object.get("name"));
    boolean isValid =
        Objects.equals(object.get("version"), VERSION)
            && isId(id)
            && Disk.isName(name)
            && environments.keySet().stream().allMatch(Disk::isName)
            && environments.values().stream().allMatch(Identity::isId);
    return isValid ? new Identity(id, name, environments) : null;
  }

  Map<String, @Nullable Object> toJson() {
    Map<String, @Nullable Object> object = Values.objectOf("version", VERSION);
    object.put("id", id);
    object.put("name", name);
    object.put("environments", environments);
    return object;
  }
}
