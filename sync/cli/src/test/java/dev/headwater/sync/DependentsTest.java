package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What users build on the tables. */
class DependentsTest {
  @TempDir Path folder;

  @OnBothDatabases
  void viewsAndIndexesOutliveEveryKindOfSync(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    String stream = keyed("s").replace("v: {type: string}", "v: {type: integer}");
    ScriptedSource source = new ScriptedSource(folder, stream).sends(row("s", 1, 1, "7"));
    warehouse.sync(source).succeeds();
    warehouse.rows(
        """
        CREATE VIEW report AS SELECT * FROM s; CREATE VIEW past AS SELECT * FROM s_scd;
        CREATE VIEW nested AS SELECT DISTINCT report.v FROM report, past;
        CREATE UNIQUE INDEX mine_typed ON s (v); CREATE INDEX mine_history ON s_scd (id);
        CREATE INDEX mine_raw ON _airbyte_raw_s (_airbyte_emitted_at)""");
    String indexes =
        engine == Engine.POSTGRES
            ? "SELECT count(*) FROM pg_indexes WHERE indexname LIKE 'mine%'"
            : "SELECT count(*) FROM duckdb_indexes()";

    for (String next :
        List.of(
            keyed("s"),
            keyed("s").replace("type: integer", "type: number"),
            keyed("s").replace("[[id]]", "[[v]]"),
            full("s"),
            full("s"),
            keyed("s"))) {
      Result result =
          warehouse.sync(
              source.offers(next).sends(row("s", 1, 2, "x")),
              "--accept-schema-change",
              "--refresh");
      assertThat(result.exit()).as(result.err()).isZero();
      assertThat(warehouse.rows("SELECT v FROM nested")).as(next).containsExactly("x");
      assertThat(warehouse.rows(indexes)).as(next).containsExactly("3");
    }
  }

  @OnBothDatabases
  void anIndexOutlivesAWiderColumnInASchemaThatIsCalledLikeItsDatabase(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    String name = warehouse.rows("SELECT current_database()").get(0);
    String schema = "\"%1$s\".\"%1$s\"".formatted(name);
    ScriptedSource source =
        new ScriptedSource(folder, keyed("s").replace("type: string", "type: integer"));
    warehouse.sync(source.sends(row("s", 1, 1, "7")), "--schema", name).succeeds();
    warehouse.rows("CREATE UNIQUE INDEX mine ON " + schema + ".s (id)");
    source.offers(keyed("s")).sends(row("s", 1, 2, "x"), row("s", 2, 2, "y"));
    warehouse
        .sync(source, "--schema", name)
        .succeeds("s: the field \"v\" changed from integer to string");
    warehouse.sync(source.sends(row("s", 1, 3, "z")), "--schema", name).succeeds();

    assertThat(warehouse.rows("SELECT v FROM " + schema + ".s ORDER BY 1"))
        .containsExactly("y", "z");
    assertThat(warehouse.rows("DROP INDEX " + schema + ".mine")).isEmpty();
  }

  @Test
  @Tag("full")
  void aViewThatIsMadeAnewKeepsItsOwnerGrantsOptionsAndIndexes() {
    Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
    ScriptedSource source = new ScriptedSource(folder, full("s")).sends(row("s", 1, 1, "a"));
    warehouse.sync(source).succeeds();
    warehouse.rows(
        """
        CREATE ROLE analyst; CREATE ROLE "the public"; GRANT SELECT ON s TO analyst;
        CREATE SCHEMA "b i" AUTHORIZATION analyst;
        CREATE VIEW "b i"."100%" WITH (security_barrier) AS SELECT id, at FROM s WHERE v LIKE 'a%';
        ALTER VIEW "b i"."100%" OWNER TO analyst; COMMENT ON VIEW "b i"."100%" IS 'it''s mine';
        GRANT SELECT (id) ON "b i"."100%" TO "the public";
        CREATE MATERIALIZED VIEW total AS SELECT sum(at) AS at FROM "b i"."100%";
        CREATE UNIQUE INDEX ON total (at); COMMENT ON COLUMN total.at IS 'summed';
        GRANT SELECT ON total TO PUBLIC; GRANT SELECT ON total TO analyst WITH GRANT OPTION;
        ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO "the public\"""");
    String facts =
        """
        SELECT relname, relowner::regrole, reloptions, obj_description(oid), col_description(oid, 1), relhasindex,
          ARRAY(SELECT unnest(coalesce(relacl, acldefault('r', relowner)))::text ORDER BY 1),
          (SELECT attacl FROM pg_attribute WHERE attrelid = oid AND attnum = 1)
        FROM pg_class WHERE relname IN ('s', '100%', 'total') ORDER BY 1""";
    List<String> before = warehouse.rows(facts);

    source.offers(full("s").replace("at: {type: integer}", "at: {type: number}"));
    warehouse
        .sync(source.sends(row("s", 1, 1, "a").replace("\"at\": 1", "\"at\": 2.5")))
        .succeeds("s: the field \"at\" changed from integer to number");
    assertThat(warehouse.rows(facts)).hasSize(3).isEqualTo(before);
    assertThat(warehouse.rows("SELECT at FROM total")).containsExactly("2.5");

    Result refused =
        warehouse.sync(
            source.offers(full("s").replace("at: {type: integer}", "at: {type: string}")));
    assertThat(refused.exit()).isOne();
    assertThat(refused.err()).contains("the view total cannot be made anew", "sum(text)");
    assertThat(warehouse.rows("SELECT at FROM total")).containsExactly("2.5");
  }

  @Test
  @Tag("full")
  void policiesAndTriggersOutliveAWiderColumn() {
    Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
    String narrow = keyed("s").replace("v: {type: string}", "v: {type: integer}");
    ScriptedSource source = new ScriptedSource(folder, narrow).sends(row("s", 1, 1, "7"));
    warehouse.sync(source).succeeds();
    warehouse.rows(
        """
        CREATE ROLE "a reader"; CREATE TABLE seen (v TEXT); ALTER TABLE s ENABLE ROW LEVEL SECURITY;
        CREATE POLICY "100%" ON s AS RESTRICTIVE FOR SELECT TO "a reader" USING (v IS NOT NULL);
        CREATE POLICY elsewhere ON seen WITH CHECK (EXISTS (SELECT FROM s WHERE abs(s.v) IS NULL));
        COMMENT ON POLICY elsewhere ON seen IS 'it''s mine';
        CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql
          AS 'BEGIN INSERT INTO seen VALUES (NEW.v); RETURN NULL; END';
        CREATE TRIGGER noting AFTER INSERT ON s FOR EACH ROW WHEN (NEW.v IS NOT NULL) EXECUTE FUNCTION note();
        CREATE TRIGGER resting AFTER UPDATE OF v ON s_scd FOR EACH ROW EXECUTE FUNCTION note();
        ALTER TABLE s_scd DISABLE TRIGGER resting""");
    String facts =
        """
        SELECT p::text FROM pg_policies p UNION ALL SELECT obj_description(oid) FROM pg_policy
        UNION ALL SELECT concat(pg_get_triggerdef(oid), tgenabled) FROM pg_trigger ORDER BY 1""";
    List<String> before = warehouse.rows(facts);

    source.offers(narrow.replace("v: {type: integer}", "v: {type: number}"));
    warehouse
        .sync(source.sends(row("s", 2, 2, "2.5")))
        .succeeds("s: the field \"v\" changed from integer to number");
    assertThat(warehouse.rows(facts)).hasSize(6).isEqualTo(before);
    assertThat(warehouse.rows("SELECT v FROM seen")).containsExactly("2.5");

    Result refused = warehouse.sync(source.offers(keyed("s")));
    assertThat(refused.exit()).isOne();
    assertThat(refused.err()).contains("POLICY elsewhere ON seen cannot be made anew", "abs(text)");
    assertThat(warehouse.rows(facts)).isEqualTo(before);
  }

  @Test
  @Tag("full")
  void aDatabaseMayPublishItsTablesFromTheStartOrLater() {
    for (boolean later : List.of(false, true)) {
      Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
      ScriptedSource source = new ScriptedSource(folder, keyed("s"), keyed("whole"));
      Path catalog =
          source.catalog("stream: {name: s}", "stream: {name: whole}, sync_mode: full_refresh");
      source.sends(row("s", 1, 1, "a"), row("whole", 1, 1, "a"), state("whole", "at: 1"));
      if (later) {
        warehouse.sync(source, "--catalog", catalog).succeeds();
      }
      warehouse.rows("CREATE PUBLICATION everything FOR ALL TABLES");
      warehouse
          .sync(source.then("exit 1"), "--catalog", catalog)
          .fails("error: the source ended with status 1");
      source.sends(row("s", 1, 2, "b"), row("whole", 1, 1, "a"), state("s", "at: 2"));
      warehouse.sync(source, "--catalog", catalog).succeeds();
      warehouse.sync(source, "--catalog", catalog, "--refresh").succeeds();

      assertThat(warehouse.rows("SELECT s.v, whole.v FROM s, whole")).containsExactly("b a");
    }
  }
}
