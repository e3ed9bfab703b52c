import { expect, test } from "vitest";
import { partsOf } from "./findings";

test.each([
  [
    "ALTER SYSTEM SET wal_level = logical; and restart",
    "ALTER SYSTEM SET wal_level = logical;",
    "and restart",
  ],
  ["ALTER SYSTEM SET a = '1'; SELECT reload();", "ALTER SYSTEM SET a = '1'; SELECT reload();", ""],
  ["if it has gone, SELECT pg_drop_replication_slot('a');", "SELECT pg_drop_replication_slot('a');", ""],
  ["start it with --replSet, and run rs.initiate()", "rs.initiate()", ""],
  ['["a"].forEach(name => db.f(name)) there', '["a"].forEach(name => db.f(name))', "there"],
  ['choose another "slot"', undefined, undefined],
])("only the statement of %s is copied", (cure, statement, after) => {
  const parts = partsOf(`it may not SELECT a; or b. Fix: ${cure}`);
  expect([parts.statement, parts.after]).toEqual([statement, after]);
});
