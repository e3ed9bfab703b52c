package dev.headwater.sync.capture.mongo;

import com.mongodb.ConnectionString;
import com.mongodb.MongoCommandException;
import com.mongodb.MongoConnectionPoolClearedException;
import com.mongodb.MongoCredential;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoServerUnavailableException;
import com.mongodb.MongoSocketException;
import com.mongodb.MongoTimeoutException;
import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.database.Finding;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.value.Json;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns what the driver throws into failures. */
record MongoFailures(ConnectionString url) {
  private static final int UNAUTHORIZED = 13;
  private static final int NO_MEMBER = 13436;
  // CappedPositionLost, ChangeStreamFatalError and ChangeStreamHistoryLost.
  private static final Set<Integer> HISTORY_LOST = Set.of(136, 280, 286);
  // The server is stopping, starting or stepping down, or it has dropped the cursor or its
  // collection.
  private static final Set<Integer> PASSING =
      Set.of(
          6, 7, 43, 89, 91, 133, 134, 175, 189, 237, 262, 9001, 10107, 11600, 11601, 11602, 13435);

  static boolean isDenial(Failure failure) {
    return failure.code() == SyncError.SOURCE_NOT_READY;
  }

  Failure explain(Throwable thrown) {
    if (thrown instanceof OutOfMemoryError || thrown.getCause() instanceof OutOfMemoryError) {
      return Failure.outOfMemory();
    } else if (thrown instanceof MongoTimeoutException) {
      Matcher cause =
          Pattern.compile("(?s).*(?:exception=|caused by )\\{[\\w.$]+: ([^}]*)}.*")
              .matcher(String.valueOf(thrown.getMessage()));
      return unreachable(
          "%s cannot be reached: %s"
              .formatted(place(), cause.matches() ? cause.group(1) : "no primary answers"));
    } else if (thrown instanceof MongoCommandException error && error.getErrorCode() == NO_MEMBER) {
      return unreachable(
          place()
              + " is neither a primary nor a secondary; if its replica set is new, run rs.initiate()");
    } else if (isPassing(thrown) || isPassing(thrown.getCause())) {
      return unreachable("the session with %s ended: %s".formatted(place(), reasonOf(thrown)));
    } else if (thrown instanceof MongoSecurityException) {
      return Failure.config(
          null,
          "%s refused the login; check the password, and add ?authSource=admin to the URL if the user is defined there"
              .formatted(place()));
    }
    int code = thrown instanceof MongoCommandException error ? error.getErrorCode() : 0;
    if (HISTORY_LOST.contains(code)) {
      return new Failure(
          SyncError.LOG_GAP,
          null,
          "the oplog of %s no longer reaches back to the saved position".formatted(place()));
    } else if (code == UNAUTHORIZED) {
      return new Failure(
          SyncError.SOURCE_NOT_READY,
          null,
          denial("read the database " + url.getDatabase()).text());
    }
    return Failure.system(null, place() + ": " + reasonOf(thrown));
  }

  /** The user may not do this, which the role "read" allows. */
  Finding denial(String action) {
    MongoCredential login = url.getCredential();
    if (login == null || login.getUserName() == null) {
      return Finding.error(
          "a login is needed to " + action,
          "name a user in the URL, as in mongodb://user@host/shop, and set "
              + Settings.PASSWORD_VARIABLE);
    }
    return Finding.error(
        "the user %s may not %s".formatted(login.getUserName(), action),
        "db.getSiblingDB(%s).grantRolesToUser(%s, [{role: \"read\", db: %s}])"
            .formatted(
                Json.print(login.getSource()),
                Json.print(login.getUserName()),
                Json.print(url.getDatabase())));
  }

  private String place() {
    return String.join(",", url.getHosts()) + "/" + url.getDatabase();
  }

  private static boolean isPassing(@Nullable Throwable thrown) {
    return thrown instanceof MongoSocketException
        || thrown instanceof MongoConnectionPoolClearedException
        || thrown instanceof MongoServerUnavailableException
        || (thrown instanceof MongoCommandException error
            && (PASSING.contains(error.getErrorCode())
                || error.hasErrorLabel("ResumableChangeStreamError")));
  }

  private static String reasonOf(Throwable thrown) {
    return thrown instanceof MongoCommandException error
        ? error.getErrorMessage()
        : String.valueOf(thrown.getMessage());
  }

  static Failure unreachable(String reason) {
    return new Failure(SyncError.SOURCE_UNREACHABLE, null, reason);
  }
}
