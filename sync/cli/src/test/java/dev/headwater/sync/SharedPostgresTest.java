package dev.headwater.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.failure.Failure;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.sql.PostgresTokenStoreFactory;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.postgres.PostgresAddress;
import dev.headwater.sync.store.Fence;
import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.Warehouse;
import dev.headwater.sync.tokens.TokenStore;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What several workers share in PostgreSQL: the connections' locks, and their tokens. */
@Tag("full")
class SharedPostgresTest {
  private static final String KEY = "k".repeat(32);
  private static final String OTHER_KEY = "o".repeat(32);

  private Warehouse warehouse;

  @BeforeEach
  void createDatabase(@TempDir Path folder) {
    warehouse = new Warehouse(Engine.POSTGRES, folder);
  }

  @Test
  void aSuccessorTakesTheLockFromASessionThatIsStuckInATransaction() {
    warehouse.rows("CREATE TABLE state AS SELECT 'start' AS writer");
    try (Database frozen = session("a-9");
        Database successor = session("a-10")) {
      frozen.lock("shop");
      frozen.execute("BEGIN; UPDATE state SET writer = 'frozen'");

      successor.lock("shop");
      successor.execute("UPDATE state SET writer = writer || ', successor'");

      assertThatThrownBy(() -> frozen.execute("COMMIT"))
          .isInstanceOfSatisfying(
              Failure.class, lost -> assertThat(lost.code()).isEqualTo(SyncError.CONNECTION_LOST));
    }
    assertThat(warehouse.rows("SELECT writer FROM state")).containsExactly("start, successor");
  }

  @Test
  void theLockStaysWithALaterSyncWithOneOfAnotherLineAndWithOneByHand() {
    List<String> holders = List.of("a-11", "b-1", "");
    holders.parallelStream()
        .forEach(
            fence -> {
              try (Database holder = session(fence);
                  Database comer = session("a-10")) {
                holder.lock("shop" + fence);
                assertThatThrownBy(() -> comer.lock("shop" + fence))
                    .hasMessage("another sync of shop" + fence + " is running");
                assertThat(holder.number("SELECT 1")).isOne();
              }
            });
  }

  @Test
  void tokensAreStoredEncryptedAndOutliveAChangeOfKey() {
    assertThat(tokens("").read("shop")).isEmpty();
    tokens(KEY).write("shop", "refresh-1");
    assertThat(warehouse.rows("SELECT sealed FROM vault._headwater_tokens"))
        .singleElement()
        .asString()
        .startsWith("v1.")
        .doesNotContain("refresh");

    TokenStore both = tokens(OTHER_KEY + ", " + KEY);
    both.write("shop", both.read("shop").orElseThrow());

    assertThat(tokens(OTHER_KEY).read("shop")).contains("refresh-1");
  }

  @Test
  void aMissingWeakOrWrongKeyIsNamedAndChangesNothing() {
    assertThatThrownBy(() -> tokens("").write("shop", "refresh-1"))
        .hasMessageContaining("needs a key; give every worker the same one in HEADWATER_TOKEN_KEY");
    assertThatThrownBy(() -> tokens("hunter2")).hasMessageContaining("at least 32 characters");
    tokens(KEY).write("shop", "refresh-1");

    assertThatThrownBy(() -> tokens("").read("shop")).hasMessageContaining("needs a key");
    assertThatThrownBy(() -> tokens(OTHER_KEY).write("shop", "refresh-2"))
        .hasMessageStartingWith("HEADWATER_TOKEN_KEY does not open the stored tokens of shop; ");
    assertThat(tokens(KEY).read("shop")).contains("refresh-1");
  }

  @Test
  void aRowThatWasMovedOrIsNewerIsRefused() {
    tokens(KEY).write("shop", "refresh-1");
    warehouse.rows("UPDATE vault._headwater_tokens SET connection = 'crm'");
    assertThatThrownBy(() -> tokens(KEY).read("crm")).hasMessageContaining("does not open");

    warehouse.rows("UPDATE vault._headwater_tokens SET sealed = 'v2.other'");
    assertThatThrownBy(() -> tokens(KEY).read("crm")).hasMessageEndingWith("upgrade Headwater");
  }

  @Test
  void aRunThatWasCutOffCannotWriteOverItsSuccessorsTokens() {
    TokenStore frozen = tokens(KEY);
    frozen.write("shop", "refresh-1");
    tokens(KEY).write("shop", "refresh-2");

    frozen.read("shop");
    assertThatThrownBy(() -> frozen.write("shop", "refresh-1"))
        .hasMessageStartingWith("another sync of shop has taken over its tokens");
    assertThat(tokens(KEY).read("shop")).contains("refresh-2");
  }

  @Test
  void aRunThatWasCutOffMayNotSpendItsSuccessorsTokenButKeepsOneThatItGot() {
    TokenStore frozen = tokens(KEY, "a-9");
    frozen.write("shop", "refresh-1");
    TokenStore successor = tokens(KEY, "a-10");
    successor.read("shop");
    tokens(KEY, "a-8").read("shop");

    assertThatThrownBy(() -> frozen.write("shop", "refresh-1"))
        .hasMessage("another sync of shop has taken over its tokens");
    successor.write("shop", "refresh-1");
    tokens(KEY).write("shop", "refresh-1");

    frozen.write("shop", "refresh-2");
    assertThat(tokens(KEY).read("shop")).contains("refresh-2");
  }

  private Database session(String fence) {
    return new PostgresAddress(warehouse.address(), environmentOf(fence)).open(null);
  }

  private static Map<String, String> environmentOf(String fence) {
    Map<String, String> environment = new HashMap<>(Warehouse.ENVIRONMENT);
    if (!fence.isEmpty()) {
      environment.put(Fence.VARIABLE, fence);
    }
    return environment;
  }

  private TokenStore tokens(String key) {
    return tokens(key, "");
  }

  private TokenStore tokens(String key, String fence) {
    Map<String, String> environment = environmentOf(fence);
    environment.put(TokenStore.KEY_VARIABLE, key);
    environment.put(TokenStore.SCHEMA_VARIABLE, "vault");
    return new PostgresTokenStoreFactory().open(warehouse.address(), environment);
  }
}
