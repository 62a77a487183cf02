-- Ciphertext does not compress, so Postgres should not try.
ALTER TABLE "evidence" ALTER COLUMN "sealed" SET STORAGE EXTERNAL;
ALTER TABLE "extracts" ALTER COLUMN "sealed" SET STORAGE EXTERNAL;

-- Every row of the queue is soon deleted. Truncating would lock out ingest.
ALTER TABLE "analysis_jobs" SET (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000, vacuum_truncate = false);
ALTER TABLE "monitor_jobs" SET (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000, vacuum_truncate = false);

-- An incident's timeline is append-only. Its rows go only with the incident, through the foreign key's own trigger.
CREATE FUNCTION "refuse_timeline_change"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' AND pg_trigger_depth() > 1 THEN RETURN OLD; END IF;
  RAISE EXCEPTION 'The timeline of an incident is append-only.';
END $$;
CREATE TRIGGER "append_only" BEFORE UPDATE OR DELETE ON "incident_events" FOR EACH ROW EXECUTE FUNCTION "refuse_timeline_change"();

-- The access log is append-only. Retention deletes old rows in a transaction that has first run
--   SET LOCAL headwater.expiring = 'on'
CREATE FUNCTION "refuse_access_log_change"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' AND current_setting('headwater.expiring', true) = 'on' THEN RETURN NULL; END IF;
  RAISE EXCEPTION 'The access log is append-only.';
END $$;
CREATE TRIGGER "append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "access_log" FOR EACH STATEMENT EXECUTE FUNCTION "refuse_access_log_change"();

-- Digests do not compress. Every look-up reads the whole pending list, so it is kept short.
ALTER TABLE "session_values" ALTER COLUMN "digests" SET STORAGE EXTERNAL, ALTER COLUMN "buckets" SET STORAGE EXTERNAL;
ALTER INDEX "session_values_buckets_idx" SET (gin_pending_list_limit = 1024);
