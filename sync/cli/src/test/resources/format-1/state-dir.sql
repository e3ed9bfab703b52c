-- The file in a --state-dir, as Headwater 84a6170 left it after two syncs of the tests' Shop with 22 rows.
-- Before the second, row 20 changed. That one failed at the third page of items.
CREATE TABLE _headwater_connections("connection" VARCHAR NOT NULL, state_type VARCHAR NOT NULL, shared_state VARCHAR NOT NULL, sharing_streams VARCHAR NOT NULL);
CREATE TABLE _headwater_format("version" INTEGER NOT NULL);
INSERT INTO _headwater_format VALUES
('1');
CREATE TABLE _headwater_run_streams("connection" VARCHAR NOT NULL, run BIGINT NOT NULL, stream VARCHAR NOT NULL, status VARCHAR NOT NULL, records BIGINT NOT NULL, bytes BIGINT NOT NULL, duration_ms BIGINT NOT NULL, misfits BIGINT NOT NULL);
INSERT INTO _headwater_run_streams VALUES
('shop', '1', 'orders', 'SUCCEEDED', '22', '2884', '687', '0'),
('shop', '1', 'items', 'SUCCEEDED', '22', '2862', '655', '0'),
('shop', '2', 'orders', 'FAILED', '0', '0', '1839', '0'),
('shop', '2', 'items', 'FAILED', '0', '0', '381', '0');
CREATE TABLE _headwater_runs("connection" VARCHAR NOT NULL, run BIGINT NOT NULL, kind VARCHAR NOT NULL, status VARCHAR NOT NULL, started_at TIMESTAMP WITH TIME ZONE NOT NULL, ended_at TIMESTAMP WITH TIME ZONE, "error" VARCHAR NOT NULL);
INSERT INTO _headwater_runs VALUES
('shop', '1', 'SYNC', 'SUCCEEDED', '2026-12-26 10:37:13.262639+00', '2026-12-26 10:37:14.405992+00', ''),
('shop', '2', 'SYNC', 'FAILED', '2026-12-26 10:37:16.285813+00', '2026-12-26 10:37:18.65489+00', 'items: ./manifest.yaml:8:18: GET http://127.0.0.1:44469/items?offset=20 returned 400');
CREATE TABLE _headwater_streams("connection" VARCHAR NOT NULL, stream VARCHAR NOT NULL, table_name VARCHAR NOT NULL, layout VARCHAR NOT NULL, built_layout VARCHAR NOT NULL, state VARCHAR NOT NULL, last_row BIGINT NOT NULL, attempt_from BIGINT NOT NULL, refreshed_from BIGINT NOT NULL, normalized_row BIGINT NOT NULL);
INSERT INTO _headwater_streams VALUES
('shop', '{"name":"items"}', 'items', '{"mode":"OVERWRITE","key":[],"cursor":[],"columns":[{"field":"id","name":"id","type":"INTEGER","offered":"INTEGER","retired":false},{"field":"total","name":"total","type":"NUMBER","offered":"NUMBER","retired":false},{"field":"at","name":"at","type":"TIMESTAMP_WITH_TIMEZONE","offered":"TIMESTAMP_WITH_TIMEZONE","retired":false}]}', 'null', 'null', '2', '2', '1', '0'),
('shop', '{"name":"orders"}', 'orders', '{"mode":"DEDUPLICATE","key":[["id"]],"cursor":["at"],"columns":[{"field":"id","name":"id","type":"INTEGER","offered":"INTEGER","retired":false},{"field":"total","name":"total","type":"NUMBER","offered":"NUMBER","retired":false},{"field":"at","name":"at","type":"TIMESTAMP_WITH_TIMEZONE","offered":"TIMESTAMP_WITH_TIMEZONE","retired":false}]}', 'null', '{"at":"2026-01-01T21:00:00Z"}', '0', '0', '0', '0');
