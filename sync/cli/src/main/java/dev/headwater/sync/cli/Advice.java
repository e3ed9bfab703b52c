package dev.headwater.sync.cli;

import dev.headwater.failure.Failure;
import dev.headwater.sync.failure.SyncError;

/** Tells the user which flags deal with a coded failure or warning. */
final class Advice {
  private static final String OWN_CONNECTION = "give each config its own --name and --schema";

  private Advice() {}

  /** What a flag names stands in the file, or is the file's own name. */
  static String explainForFile(Failure.Code code, String text) {
    String advice = explain(code, text);
    return advice.equals(text)
        ? text
        : advice
            .replace("--name", "file name")
            .replace("--schema", "schema")
            .replace("--source-command", "the command")
            .replaceAll("--to\\b", "\"to\"");
  }

  static String explain(Failure.Code code, String text) {
    if (!(code instanceof SyncError error)) {
      return text;
    }
    return switch (error) {
      case NO_CATALOG -> text + "; is --source-command an Airbyte source?";
      case BUSY,
          STREAM_INCOMPLETE,
          SECRET_MISSING,
          AFTER_FAILED,
          PURGE_BLOCKED,
          PURGE_IMPOSSIBLE,
          HASH_KEY_MISSING,
          UNKNOWN_PRIVATE_FIELD,
          CANNOT_CONNECT,
          CONNECTION_LOST,
          SOURCE_NOT_READY,
          SOURCE_UNREACHABLE,
          FORMAT_TOO_NEW,
          MIGRATION_REFUSED,
          TYPE_CHANGE_BLOCKED ->
          text;
      case INVALID_ADDRESS -> text.replace("the destination", "--to");
      case UNKNOWN_STREAM -> "--stream: " + text;
      case UNKNOWN_REFRESH_STREAM -> "--refresh: " + text;
      case NOTHING_TO_BACKFILL ->
          "--from and --until need an incremental stream, and this sync has none";
      case SCHEMA_CHANGED -> text + ". To go on, add --accept-schema-change";
      case RAW_ROWS_MISSING ->
          text + ". To give those rows up and read the stream from its start, add --refresh";
      case PURGE_NEEDED -> text + ". To purge them, add --purge";
      case HASH_KEY_CHANGED -> text + ", or change it with --refresh --accept-schema-change";
      case RAW_ROWS_EXPIRED -> text + ". Undo the change, or read the stream anew with --refresh";
      case READ_IN_DOUBT -> text + ". To go on, add --accept-doubts";
      case STATE_OF_OTHER_CONFIG ->
          "%s; %s. If this one replaces the other, add --accept-config-change to go on from that state, or --refresh to start over"
              .formatted(text, OWN_CONNECTION);
      case NAME_OF_OTHER_CONFIG -> text + "; to keep the two apart, " + OWN_CONNECTION;
      case CONFIG_CHANGED -> text + "; fetch them with --refresh, or " + OWN_CONNECTION;
      case STATE_OF_OTHER_SOURCE -> text + "; start over with --refresh";
      case STATE_INVALID -> text.replaceFirst("the saved state", "$0 (--refresh starts over)");
      case TABLE_OF_OTHER_CONNECTION -> text + "; choose another --schema, or that --name";
      case TABLE_EXISTS -> text + "; rename it, or choose another --schema";
      case TABLES_LEFT_BEHIND ->
          text + ", as after runs --forget; rename or drop them, or choose another --schema";
      case SHARED_POSITION_STREAM_LEFT_OUT ->
          text + "; sync them together, or drop them from the catalog with --accept-schema-change";
      case SHARED_POSITION_PARTLY_REFRESHED -> text + "; use --refresh without a name";
      case SHARED_POSITION_AHEAD -> text + "; catch up with --refresh";
      case LOG_GAP -> text + ". To read every table anew, add --refresh";
      case TABLE_EMPTIED -> text + ". To read it anew, add --refresh with its name";
      case UNKNOWN_CONNECTION -> "--forget: " + text;
      case AMBIGUOUS_CONNECTION -> "--forget: " + text + "; choose one with --schema";
    };
  }
}
