package dev.headwater.run;

import dev.headwater.failure.Location;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Evidence that a read which goes on to succeed is not whole. Secrets are masked in it.
 *
 * @param stream the selected stream whose rows are in question, also if the evidence is a parent's
 * @param location the part of the manifest that the cure changes
 * @param reading the stream that the evidence is about: the selected one, or one of its parents
 * @param remedy the cure as a change to that stream, if the evidence is enough to make one
 */
public record Doubt(
    String stream,
    Code code,
    Location location,
    String evidence,
    String cure,
    String reading,
    @Nullable Remedy remedy) {
  public Doubt(String stream, Code code, Location location, String evidence, String cure) {
    this(stream, code, location, evidence, cure, stream, null);
  }

  /** The kinds of doubt. Their names are stable, since users dismiss them and alert on them. */
  public enum Code {
    MORE_PAGES,
    COUNT_MISMATCH,
    NOTHING_AT_PATH,
    PAGES_SHIFTED,
    ERROR_IN_ANSWER,
    STREAM_SKIPPED,
    CREDENTIALS_WITHHELD,
    CURSOR_UNREADABLE,
    NO_EFFECT,
    RECORDS_WRAPPED,
    ALL_FILTERED,
    ERROR_IGNORED,
    // Only the IDE looks for the following, but a manifest dismisses them like the others.
    KEY_MISSING,
    KEY_REPEATED,
    CURSOR_MISSING,
    NOTHING_REQUESTED,
    WARNING_LOGGED;

    /** Whether this read may lack rows. The others only say that later reads will do too much. */
    public boolean questionsRows() {
      return this != CURSOR_UNREADABLE && this != NO_EFFECT;
    }

    /** The name in manifests, messages and reports. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** For the user, in one line. */
  public String message() {
    return location + ": " + reason();
  }

  /** The message without its location. */
  public String reason() {
    return "%s is in doubt (%s): %s; %s".formatted(stream, code, evidence, cure);
  }
}
