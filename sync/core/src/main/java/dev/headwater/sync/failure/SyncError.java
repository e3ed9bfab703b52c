package dev.headwater.sync.failure;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Failure.Kind;

/**
 * What a program can act on in a sync's failures and warnings. Their text says what happened. How
 * to go on depends on the front end, which adds its own advice for each code.
 */
public enum SyncError implements Failure.Code {
  /** Another sync, or another program, holds what this one needs. Nothing was changed. */
  BUSY(Kind.TRANSIENT_ERROR),
  /** The source ended without completing a stream, and gave no reason. */
  STREAM_INCOMPLETE(Kind.SYSTEM_ERROR),
  /** A variable or a file that a connection's file names as a secret is not there. */
  SECRET_MISSING,
  /** The sync succeeded, and the command that follows it did not. */
  AFTER_FAILED,
  /** The source's command ended well without describing any streams. */
  NO_CATALOG,
  /** A name among the connection's streams means no stream. */
  UNKNOWN_STREAM,
  /** A name among the streams to refresh means no stream. */
  UNKNOWN_REFRESH_STREAM,
  /** A backfill was asked of a connection that has no incremental stream. */
  NOTHING_TO_BACKFILL,
  /** A stream's schema changed in a way that needs consent. */
  SCHEMA_CHANGED,
  /** New choices need the tables rebuilt, and some of their raw rows are gone. */
  RAW_ROWS_MISSING,
  /** A field has become private, and the stored rows are purged of it only with consent. */
  PURGE_NEEDED,
  /** Something that the user has built on a private field's column keeps it from being dropped. */
  PURGE_BLOCKED,
  /** A field has become private, and the destination's rows are out of reach. Only a warning. */
  PURGE_IMPOSSIBLE,
  /** A field is to be hashed, and there is no key. */
  HASH_KEY_MISSING,
  /** The stored hashes were made with another key. */
  HASH_KEY_CHANGED,
  /** A name to exclude or hash means no field. Only a warning if nothing shows it to be wrong. */
  UNKNOWN_PRIVATE_FIELD,
  /** A change to the typed tables takes raw rows that have expired. */
  RAW_ROWS_EXPIRED,
  /** A read that may be incomplete would remove rows, which needs consent. */
  READ_IN_DOUBT,
  /** The saved state belongs to another config, which still exists. */
  STATE_OF_OTHER_CONFIG,
  /** Another config, which still exists, was last synced under this name. Only a warning. */
  NAME_OF_OTHER_CONFIG,
  /** The config was edited since the state was saved. Only a warning. */
  CONFIG_CHANGED,
  /** The saved state has a form that this source cannot resume from. */
  STATE_OF_OTHER_SOURCE,
  /** The manifest cannot read a value in the saved state. */
  STATE_INVALID,
  /** A stream's table belongs to another connection. */
  TABLE_OF_OTHER_CONNECTION,
  /** A stream's table exists, and no sync made it. */
  TABLE_EXISTS,
  /** A stream's tables are left from a connection that was forgotten. */
  TABLES_LEFT_BEHIND,
  /** A stream that shares a position with others is missing from the run. */
  SHARED_POSITION_STREAM_LEFT_OUT,
  /** Only some of the streams that share a position are to be refreshed. */
  SHARED_POSITION_PARTLY_REFRESHED,
  /** A shared position has moved on without a stream. */
  SHARED_POSITION_AHEAD,
  /** The source's log no longer has all that follows the saved position. */
  LOG_GAP,
  /** A table was emptied or replaced, and the destination cannot be told to drop its rows. */
  TABLE_EMPTIED,
  /** The source database lacks a setting or a privilege. The text has the statement for it. */
  SOURCE_NOT_READY,
  /** The source database did not answer, or its session ended. What was committed stays. */
  SOURCE_UNREACHABLE(Kind.TRANSIENT_ERROR),
  /** The connection to forget does not exist. */
  UNKNOWN_CONNECTION,
  /** Several schemas have a connection with the name to forget. */
  AMBIGUOUS_CONNECTION,
  /** A database's address is not usable. The text calls that setting "the destination". */
  INVALID_ADDRESS,
  /** No server of the destination answered as wanted. */
  CANNOT_CONNECT(Kind.TRANSIENT_ERROR),
  /** The session with the destination ended during the run. What was committed stays. */
  CONNECTION_LOST(Kind.TRANSIENT_ERROR),
  /** The stored state and history were written by a newer release. */
  FORMAT_TOO_NEW,
  /** The stored state and history are in an older format, and this user may not change them. */
  MIGRATION_REFUSED,
  /** Something that the user has built on a table keeps a column from taking its new type. */
  TYPE_CHANGE_BLOCKED;

  private final Kind kind;

  SyncError() {
    this(Kind.CONFIG_ERROR);
  }

  SyncError(Kind kind) {
    this.kind = kind;
  }

  @Override
  public Kind kind() {
    return kind;
  }
}
