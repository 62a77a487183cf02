-- One change a statement, since Citus adds a constraint only alone.
ALTER TABLE "context_calls" DROP CONSTRAINT "context_calls_pkey";
ALTER TABLE "context_calls" ADD COLUMN "skipped" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "context_calls" ADD CONSTRAINT "context_calls_pkey" PRIMARY KEY ("project_id", "session_key", "shape", "skipped");

-- AlterTable
ALTER TABLE "extracts" ADD COLUMN     "revision" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "earlier_values" (
    "project_id" INTEGER NOT NULL,
    "session_key" TEXT NOT NULL,
    "part" INTEGER NOT NULL,
    "checksum" TEXT NOT NULL,
    "digests" BIGINT[],
    "buckets" SMALLINT[],

    CONSTRAINT "earlier_values_pkey" PRIMARY KEY ("project_id","session_key","part")
);

-- CreateIndex
CREATE INDEX "earlier_values_buckets_idx" ON "earlier_values" USING GIN ("buckets");

-- As for session_values.
ALTER TABLE "earlier_values" ALTER COLUMN "digests" SET STORAGE EXTERNAL, ALTER COLUMN "buckets" SET STORAGE EXTERNAL;
ALTER INDEX "earlier_values_buckets_idx" SET (gin_pending_list_limit = 1024);
