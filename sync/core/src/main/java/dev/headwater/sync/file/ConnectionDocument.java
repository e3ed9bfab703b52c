package dev.headwater.sync.file;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.Endpoint;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A connection's file, read and checked. That needs no secret: they are looked up only by the
 * methods that take an environment. Every {@link Failure} names its line.
 */
public final class ConnectionDocument {
  private final Path path;
  private final String name;
  private final Binding binding;
  private final ConnectionFile content;

  private ConnectionDocument(String text, Path path) {
    this.path = path;
    this.name = nameOf(path);
    Node root = nodesOf(text, path);
    this.binding = new Binding(root, text.lines().toList());
    this.content = new Rules(root, binding).check();
  }

  public static ConnectionDocument read(Path path) {
    return parse(TextFiles.read(path, "connection"), path);
  }

  /** Reads a text as if it stood in this file. */
  public static ConnectionDocument parse(String text, Path path) {
    return new ConnectionDocument(text, path);
  }

  /** The name that keys the state of this file's connection. */
  public static String nameOf(Path path) {
    // The URI spells the name the same in any locale.
    String file = path.toUri().getPath().replaceAll("(?s).*/", "");
    String name = file.substring(0, Math.max(0, file.length() - ConnectionFile.SUFFIX.length()));
    if (!file.endsWith(ConnectionFile.SUFFIX) || name.isBlank()) {
      throw Failure.config(
          Location.of(path.toString()),
          "a connection's file is named after it, such as shop" + ConnectionFile.SUFFIX);
    }
    return name;
  }

  public String name() {
    return name;
  }

  public Path path() {
    return path;
  }

  /** Where the file's paths start, and where its commands run. */
  public Path folder() {
    return Objects.requireNonNull(path.toAbsolutePath().getParent());
  }

  public ConnectionFile content() {
    return content;
  }

  /** The place of a value such as {@code /schedule}, or of the file if it is not there. */
  public Location locationOf(String pointer) {
    Node node = binding.root().at(pointer);
    return node == null ? Location.of(path.toString()) : node.location();
  }

  /** One failure for each secret that cannot be had, in the order of their lines. */
  public List<Failure> missingSecrets(Map<String, String> environment) {
    return new Assembly(this, binding, environment).missing();
  }

  /** Whether a missing secret is only the webhook's, which a sync can do without. */
  public boolean concernsOnlyAlerts(Failure missing) {
    return locationOf(References.WEBHOOK).equals(missing.location());
  }

  /** The connection, with its secrets. */
  public Connection connection(Map<String, String> environment) {
    return new Assembly(this, binding, environment).connection();
  }

  /** Enough of the connection to drop its slot, which needs neither a hash's key nor a webhook. */
  public Connection toRelease(Map<String, String> environment) {
    return new Assembly(this, binding, environment).toRelease();
  }

  /** The source, which needs only its own secrets. */
  public Endpoint source(Map<String, String> environment) {
    return new Assembly(this, binding, environment).source();
  }

  /** Enough of the destination to read its history, which needs none of the other secrets. */
  public Endpoint destination(Map<String, String> environment) {
    return new Assembly(this, binding, environment).history();
  }

  /** The address for alerts, which is a secret. Null if there is none. */
  public @Nullable String webhook(Map<String, String> environment) {
    return new Assembly(this, binding, environment).webhook();
  }

  /** Adds the cure for the two values of this file that YAML takes for its own syntax. */
  private static Node nodesOf(String text, Path path) {
    try {
      return Documents.parse(text, path.toString(), ConnectionDocument::refuse);
    } catch (Failure malformed) {
      Location place = malformed.location();
      if (place == null || place.line() == 0) {
        throw malformed;
      }
      String line = text.lines().skip(place.line() - 1).findFirst().orElse("");
      if (line.matches("\\s*schedule:\\s+\\*.*")) {
        throw Failure.config(
            place, "a schedule that starts with * needs quotes, as in \"*/15 * * * *\"");
      } else if (line.startsWith("${", place.column() - 2)) {
        throw Failure.config(
            place, "inside {...} or [...], a secret needs quotes, as in \"${NAME}\"");
      }
      throw malformed;
    }
  }

  /** A manifest may repeat a key, but here the lost value could be the one that hides a field. */
  private static void refuse(Failure duplicate) {
    throw Failure.config(
        duplicate.location(),
        duplicate.reason().replace("this value replaces the one", "merge it with the one"));
  }
}
