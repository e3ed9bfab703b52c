package dev.headwater.sync.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.Node;
import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.sync.connection.Databases;
import dev.headwater.sync.failure.SyncError;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in {@code ${NAME}} and {@code ${file:PATH}}, and remembers what it found and missed. */
final class References {
  static final String DATABASE = "/source/database";
  static final String WEBHOOK = "/alerts/webhook";
  static final List<String> PLACES =
      List.of(
          DATABASE,
          "/source/config",
          "/destination/to",
          "/destination/schema",
          "/destination/raw_schema",
          "/destination/config",
          "/hash_key",
          WEBHOOK);

  // An escape, a variable, a file, or a beginning that is none of these.
  private static final Pattern REFERENCE =
      Pattern.compile("\\$\\$\\{|\\$\\{([A-Za-z_]\\w*)}|\\$\\{file:([^}\\x00]+)}|(\\$\\{)");
  private static final Pattern BEFORE_PASSWORD =
      Pattern.compile("(?i)" + Databases.SCHEME + "[^/@]*:");

  /** Masking a value such as 1 or eu would shred every message. A spec may still mark it. */
  private static final int SHORTEST_MASKED = 4;

  private final Path file;
  private final Map<String, String> environment;
  private final List<Failure> missing = new ArrayList<>();
  private final List<String> secrets = new ArrayList<>();
  private final Set<Location> filled = new HashSet<>();

  References(Path file, Map<String, String> environment) {
    this.file = file;
    this.environment = environment;
  }

  static void check(String text, Location place) {
    if (REFERENCE.matcher(text).results().anyMatch(found -> found.group(3) != null)) {
      throw Failure.config(
          place,
          "a secret is written ${NAME} or ${file:PATH}; write $${ for the characters ${ themselves");
    }
  }

  Node fill(Node node) {
    if (node instanceof Node.Mapping object) {
      Map<String, Node> entries = new LinkedHashMap<>();
      object.entries().forEach((key, item) -> entries.put(key, fill(item)));
      return new Node.Mapping(entries, node.location());
    } else if (node instanceof Node.Sequence list) {
      return new Node.Sequence(list.items().stream().map(this::fill).toList(), node.location());
    } else if (node.value() instanceof String text) {
      String whole =
          REFERENCE
              .matcher(text)
              .replaceAll(found -> Matcher.quoteReplacement(valueOf(found, text, node.location())));
      return new Node.Scalar(whole, node.location());
    }
    return node;
  }

  void miss(Location place, String reason) {
    missing.add(new Failure(SyncError.SECRET_MISSING, place, reason));
  }

  List<Failure> missing() {
    return List.copyOf(missing);
  }

  List<String> secrets() {
    return List.copyOf(secrets);
  }

  Set<Location> filled() {
    return Set.copyOf(filled);
  }

  private String valueOf(MatchResult found, String text, Location place) {
    if (found.group(1) == null && found.group(2) == null) {
      return "${";
    }
    String value =
        found.group(1) == null ? contentOf(found.group(2), place) : variable(found.group(1), place);
    if (value.length() >= SHORTEST_MASKED) {
      secrets.add(value);
    }
    filled.add(place);
    boolean isPassword =
        BEFORE_PASSWORD.matcher(text.substring(0, found.start())).matches()
            && text.startsWith("@", found.end());
    return isPassword ? URLEncoder.encode(value, UTF_8).replace("+", "%20") : value;
  }

  private String variable(String name, Location place) {
    String value = environment.getOrDefault(name, "");
    if (value.isEmpty()) {
      miss(
          place,
          "the environment variable %s is %s"
              .formatted(name, environment.containsKey(name) ? "empty" : "not set"));
    }
    return value;
  }

  /** The end of the last line is the editor's, and no part of the secret. */
  private String contentOf(String path, Location place) {
    Path secret = file.resolveSibling(path);
    try {
      String value = TextFiles.read(secret, "secret").replaceFirst("[\r\n]+\\z", "");
      if (value.isEmpty()) {
        miss(place, "the file " + secret + " is empty");
      }
      return value;
    } catch (Failure unreadable) {
      miss(place, String.valueOf(unreadable.getMessage()));
      return "";
    }
  }
}
