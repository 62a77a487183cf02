-- Ciphertext does not compress, so Postgres should not try.
ALTER TABLE "evidence" ALTER COLUMN "sealed" SET STORAGE EXTERNAL;
ALTER TABLE "extracts" ALTER COLUMN "sealed" SET STORAGE EXTERNAL;

-- Every row of the queue is soon deleted. Truncating would lock out ingest.
ALTER TABLE "analysis_jobs" SET (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000, vacuum_truncate = false);
ALTER TABLE "monitor_jobs" SET (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000, vacuum_truncate = false);
