-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateEnum
CREATE TYPE "Role" AS ENUM ('auditor', 'viewer', 'analyst', 'admin');

-- CreateEnum
CREATE TYPE "KeyScope" AS ENUM ('send', 'policy', 'read', 'write');

-- CreateEnum
CREATE TYPE "AlertStatus" AS ENUM ('open', 'acknowledged', 'snoozed', 'resolved', 'false_positive');

-- CreateEnum
CREATE TYPE "DeliveryStatus" AS ENUM ('pending', 'delivered', 'failed');

-- CreateEnum
CREATE TYPE "Signal" AS ENUM ('traces', 'logs');

-- CreateEnum
CREATE TYPE "IncidentStatus" AS ENUM ('open', 'mitigated', 'resolved');

-- CreateEnum
CREATE TYPE "ErasureKind" AS ENUM ('user', 'session');

-- CreateEnum
CREATE TYPE "Severity" AS ENUM ('low', 'medium', 'high', 'critical');

-- CreateEnum
CREATE TYPE "Review" AS ENUM ('approved', 'rejected');

-- CreateTable
CREATE TABLE "users" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "email_verified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "two_factor_enabled" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "logins" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "ip_address" TEXT,
    "user_agent" TEXT,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "logins_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "accounts" (
    "id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "provider_id" TEXT NOT NULL,
    "account_id" TEXT NOT NULL,
    "password" TEXT,
    "access_token" TEXT,
    "refresh_token" TEXT,
    "id_token" TEXT,
    "scope" TEXT,
    "access_token_expires_at" TIMESTAMPTZ(3),
    "refresh_token_expires_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "accounts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "verifications" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "verifications_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "two_factors" (
    "id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "backup_codes" TEXT NOT NULL,
    "verified" BOOLEAN NOT NULL DEFAULT true,
    "failed_verification_count" INTEGER NOT NULL DEFAULT 0,
    "locked_until" TIMESTAMPTZ(3),

    CONSTRAINT "two_factors_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "attempts" (
    "key" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "attempts_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "members" (
    "project_id" INTEGER NOT NULL,
    "user_id" TEXT NOT NULL,
    "role" "Role" NOT NULL,

    CONSTRAINT "members_pkey" PRIMARY KEY ("project_id","user_id")
);

-- CreateTable
CREATE TABLE "invitations" (
    "id" TEXT NOT NULL,
    "project_id" INTEGER NOT NULL,
    "email" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "hash" TEXT NOT NULL,
    "invited_by" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "invitations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "reveals" (
    "user_id" TEXT NOT NULL,
    "session_key" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "reveals_pkey" PRIMARY KEY ("user_id","session_key")
);

-- CreateTable
CREATE TABLE "api_keys" (
    "id" TEXT NOT NULL,
    "project_id" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "scopes" "KeyScope"[],
    "created_by" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "revoked_at" TIMESTAMPTZ(3),

    CONSTRAINT "api_keys_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "access_log" (
    "id" BIGSERIAL NOT NULL,
    "project_id" INTEGER NOT NULL,
    "time" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor_kind" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "sealed_detail" BYTEA,

    CONSTRAINT "access_log_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "agent_sessions" (
    "project_id" INTEGER NOT NULL,
    "session_key" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3) NOT NULL,
    "signals" INTEGER NOT NULL,
    "prompts" TEXT[],
    "unchecked_tools" TEXT[],
    "uncleaned_tools" TEXT[],
    "plans" INTEGER[],

    CONSTRAINT "agent_sessions_pkey" PRIMARY KEY ("project_id","session_key")
);

-- CreateTable
CREATE TABLE "regression_runs" (
    "id" SERIAL NOT NULL,
    "project_id" INTEGER NOT NULL,
    "agent" TEXT NOT NULL,
    "passed" INTEGER NOT NULL,
    "failed" INTEGER NOT NULL,
    "ran_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "regression_runs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "alerts" (
    "project_id" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "rule" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "severity" "Severity" NOT NULL,
    "facts" JSONB NOT NULL,
    "status" "AlertStatus" NOT NULL DEFAULT 'open',
    "count" INTEGER NOT NULL,
    "first_seen_at" TIMESTAMPTZ(3) NOT NULL,
    "last_seen_at" TIMESTAMPTZ(3) NOT NULL,
    "tally" JSONB NOT NULL DEFAULT '{}',
    "assignee" TEXT,
    "memory" JSONB NOT NULL DEFAULT '{}',
    "due_at" TIMESTAMPTZ(3),

    CONSTRAINT "alerts_pkey" PRIMARY KEY ("project_id","id")
);

-- CreateTable
CREATE TABLE "findings" (
    "project_id" INTEGER NOT NULL,
    "session_key" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "alert_id" TEXT NOT NULL,
    "rule" TEXT NOT NULL,
    "severity" "Severity" NOT NULL,
    "agent" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "trace_id" TEXT NOT NULL,
    "time" TIMESTAMPTZ(3) NOT NULL,
    "facts" JSONB NOT NULL,
    "sealed_places" BYTEA NOT NULL,
    "is_raised" BOOLEAN NOT NULL DEFAULT false,
    "environment" TEXT,
    "settle_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "findings_pkey" PRIMARY KEY ("project_id","session_key","id")
);

-- CreateTable
CREATE TABLE "settled_findings" (
    "project_id" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "settled_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "settled_findings_pkey" PRIMARY KEY ("project_id","id")
);

-- CreateTable
CREATE TABLE "alert_events" (
    "id" BIGSERIAL NOT NULL,
    "project_id" INTEGER NOT NULL,
    "alert_id" TEXT NOT NULL,
    "time" TIMESTAMPTZ(3) NOT NULL,
    "message" JSONB NOT NULL,
    "position" BIGINT,

    CONSTRAINT "alert_events_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "channels" (
    "id" TEXT NOT NULL,
    "project_id" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "enabled" BOOLEAN NOT NULL DEFAULT true,
    "min_severity" "Severity",
    "agents" TEXT[],
    "sealed_settings" BYTEA NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "channels_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "deliveries" (
    "id" BIGSERIAL NOT NULL,
    "project_id" INTEGER NOT NULL,
    "channel_id" TEXT NOT NULL,
    "alert_id" TEXT NOT NULL,
    "message" JSONB NOT NULL,
    "status" "DeliveryStatus" NOT NULL DEFAULT 'pending',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "next_attempt_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "result" TEXT NOT NULL DEFAULT '',
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "deliveries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "session_calls" (
    "project_id" INTEGER NOT NULL,
    "session_key" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "environment" TEXT NOT NULL,
    "minute" TIMESTAMPTZ(0) NOT NULL,
    "packed" TEXT NOT NULL,

    CONSTRAINT "session_calls_pkey" PRIMARY KEY ("project_id","session_key","tool","minute")
);

-- CreateTable
CREATE TABLE "tool_tallies" (
    "project_id" INTEGER NOT NULL,
    "width" SMALLINT NOT NULL,
    "agent" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "environment" TEXT NOT NULL,
    "start" TIMESTAMPTZ(0) NOT NULL,
    "calls" INTEGER NOT NULL,
    "failed" INTEGER NOT NULL,
    "dirty" INTEGER NOT NULL,
    "sized" INTEGER NOT NULL,
    "bytes" DOUBLE PRECISION NOT NULL,
    "largest" INTEGER NOT NULL,
    "destinations" JSONB NOT NULL,

    CONSTRAINT "tool_tallies_pkey" PRIMARY KEY ("project_id","width","agent","tool","environment","start")
);

-- CreateTable
CREATE TABLE "tool_destinations" (
    "project_id" INTEGER NOT NULL,
    "agent" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "environment" TEXT NOT NULL,
    "domain" TEXT NOT NULL,
    "given" BOOLEAN NOT NULL,
    "first_at" TIMESTAMPTZ(3) NOT NULL,
    "last_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "tool_destinations_pkey" PRIMARY KEY ("project_id","agent","tool","environment","domain")
);

-- CreateTable
CREATE TABLE "agent_minutes" (
    "project_id" INTEGER NOT NULL,
    "agent" TEXT NOT NULL,
    "environment" TEXT NOT NULL,
    "minute" TIMESTAMPTZ(0) NOT NULL,
    "depth" SMALLINT NOT NULL,

    CONSTRAINT "agent_minutes_pkey" PRIMARY KEY ("project_id","agent","environment","minute")
);

-- CreateTable
CREATE TABLE "monitor_jobs" (
    "id" BIGSERIAL NOT NULL,
    "project_id" INTEGER NOT NULL,
    "agent" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "environment" TEXT NOT NULL,
    "minutes" DOUBLE PRECISION[],
    "quiet" BOOLEAN NOT NULL DEFAULT false,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "due_at" TIMESTAMPTZ(6) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "monitor_jobs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "context_shapes" (
    "project_id" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "fields" JSONB NOT NULL,
    "flows" JSONB NOT NULL,

    CONSTRAINT "context_shapes_pkey" PRIMARY KEY ("project_id","id")
);

-- CreateTable
CREATE TABLE "context_calls" (
    "project_id" INTEGER NOT NULL,
    "session_key" TEXT NOT NULL,
    "shape" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "user_key" TEXT,
    "first_at" BIGINT NOT NULL,
    "last_at" BIGINT NOT NULL,
    "times" BIGINT[],
    "packed" BYTEA NOT NULL,

    CONSTRAINT "context_calls_pkey" PRIMARY KEY ("project_id","session_key","shape")
);

-- CreateTable
CREATE TABLE "evidence" (
    "project_id" INTEGER NOT NULL,
    "trace_id" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "signal" "Signal" NOT NULL,
    "received_at" TIMESTAMPTZ(6) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "sealed" BYTEA NOT NULL,

    CONSTRAINT "evidence_pkey" PRIMARY KEY ("project_id","trace_id","digest")
);

-- CreateTable
CREATE TABLE "traces" (
    "project_id" INTEGER NOT NULL,
    "trace_id" TEXT NOT NULL,
    "span_count" INTEGER NOT NULL,
    "session_keys" TEXT[],

    CONSTRAINT "traces_pkey" PRIMARY KEY ("project_id","trace_id")
);

-- CreateTable
CREATE TABLE "analysis_jobs" (
    "id" BIGSERIAL NOT NULL,
    "project_id" INTEGER NOT NULL,
    "trace_id" TEXT,
    "session_key" TEXT,
    "digest" TEXT,
    "bytes" INTEGER NOT NULL DEFAULT 0,
    "quiet" BOOLEAN NOT NULL DEFAULT false,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "set_aside_at" TIMESTAMPTZ(3),

    CONSTRAINT "analysis_jobs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ingest_counts" (
    "project_id" INTEGER NOT NULL,
    "hour" TIMESTAMPTZ(0) NOT NULL,
    "outcome" TEXT NOT NULL,
    "count" BIGINT NOT NULL,
    "last_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "ingest_counts_pkey" PRIMARY KEY ("project_id","hour","outcome")
);

-- CreateTable
CREATE TABLE "incidents" (
    "project_id" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "agent" TEXT NOT NULL,
    "severity" "Severity" NOT NULL,
    "status" "IncidentStatus" NOT NULL DEFAULT 'open',
    "owner_id" TEXT,
    "cause" TEXT,
    "alert_id" TEXT,
    "sealed_title" BYTEA NOT NULL,
    "sealed_snapshot" BYTEA,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "incidents_pkey" PRIMARY KEY ("project_id","id")
);

-- CreateTable
CREATE TABLE "incident_sessions" (
    "project_id" INTEGER NOT NULL,
    "incident_id" TEXT NOT NULL,
    "session_key" TEXT NOT NULL,
    "sealed_snapshot" BYTEA NOT NULL,
    "linked_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "incident_sessions_pkey" PRIMARY KEY ("project_id","incident_id","session_key")
);

-- CreateTable
CREATE TABLE "incident_alerts" (
    "project_id" INTEGER NOT NULL,
    "incident_id" TEXT NOT NULL,
    "alert_id" TEXT NOT NULL,
    "outline" JSONB NOT NULL,
    "linked_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "incident_alerts_pkey" PRIMARY KEY ("project_id","incident_id","alert_id")
);

-- CreateTable
CREATE TABLE "incident_events" (
    "project_id" INTEGER NOT NULL,
    "incident_id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "time" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor" TEXT NOT NULL,
    "sealed" BYTEA NOT NULL,

    CONSTRAINT "incident_events_pkey" PRIMARY KEY ("project_id","incident_id","position")
);

-- CreateTable
CREATE TABLE "key_slots" (
    "id" SERIAL NOT NULL,
    "wrapped_root" BYTEA NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "key_slots_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "retention_policies" (
    "project_id" INTEGER NOT NULL,
    "content_hours" INTEGER NOT NULL,
    "record_days" INTEGER NOT NULL,
    "sweep_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "prune_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "retention_policies_pkey" PRIMARY KEY ("project_id")
);

-- CreateTable
CREATE TABLE "erasures" (
    "id" TEXT NOT NULL,
    "project_id" INTEGER NOT NULL,
    "kind" "ErasureKind" NOT NULL,
    "key" TEXT NOT NULL,
    "requested_by" TEXT NOT NULL,
    "requested_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "sessions" INTEGER NOT NULL,

    CONSTRAINT "erasures_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "closed_sessions" (
    "project_id" INTEGER NOT NULL,
    "family" TEXT NOT NULL,
    "first_key" TEXT NOT NULL,
    "expired" INTEGER NOT NULL,
    "erasure_id" TEXT,
    "is_purged" BOOLEAN NOT NULL,
    "closed_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "closed_sessions_pkey" PRIMARY KEY ("project_id","family")
);

-- CreateTable
CREATE TABLE "loose_traces" (
    "project_id" INTEGER NOT NULL,
    "trace_id" TEXT NOT NULL,
    "has_content" BOOLEAN NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "loose_traces_pkey" PRIMARY KEY ("project_id","trace_id")
);

-- CreateTable
CREATE TABLE "instance" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "wrapped_auth_secret" BYTEA NOT NULL,
    "setup_token_hash" TEXT,

    CONSTRAINT "instance_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "projects" (
    "id" SERIAL NOT NULL,
    "slug" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "wrapped_keys" BYTEA NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "demo_of_id" INTEGER,

    CONSTRAINT "projects_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rule_config_versions" (
    "project_id" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "sealed" BYTEA NOT NULL,
    "author" TEXT NOT NULL,
    "sealed_note" BYTEA NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "rule_config_versions_pkey" PRIMARY KEY ("project_id","version")
);

-- CreateTable
CREATE TABLE "session_values" (
    "project_id" INTEGER NOT NULL,
    "session_key" TEXT NOT NULL,
    "ended_at" TIMESTAMPTZ(3) NOT NULL,
    "digests" BIGINT[],
    "buckets" SMALLINT[],

    CONSTRAINT "session_values_pkey" PRIMARY KEY ("project_id","session_key")
);

-- CreateTable
CREATE TABLE "extracts" (
    "project_id" INTEGER NOT NULL,
    "session_key" TEXT NOT NULL,
    "trace_id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "arrived_at" TIMESTAMPTZ(3) NOT NULL,
    "sealed" BYTEA NOT NULL,

    CONSTRAINT "extracts_pkey" PRIMARY KEY ("project_id","session_key","trace_id")
);

-- CreateTable
CREATE TABLE "sessions" (
    "project_id" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "environment" TEXT,
    "user_key" TEXT,
    "started_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3) NOT NULL,
    "last_arrival_at" TIMESTAMPTZ(3) NOT NULL,
    "span_count" INTEGER NOT NULL,
    "turn_count" INTEGER NOT NULL,
    "call_count" INTEGER NOT NULL,
    "failure_count" INTEGER NOT NULL,
    "finding_count" INTEGER NOT NULL,
    "severity" "Severity",
    "has_gaps" BOOLEAN NOT NULL,
    "is_expired" BOOLEAN NOT NULL DEFAULT false,
    "sealed_summary" BYTEA NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("project_id","key")
);

-- CreateTable
CREATE TABLE "tool_versions" (
    "project_id" INTEGER NOT NULL,
    "agent" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "definition" TEXT,
    "verdict" TEXT NOT NULL,
    "first_seen_at" TIMESTAMPTZ(3),
    "last_seen_at" TIMESTAMPTZ(3),
    "first_sighting" JSONB,
    "last_sighting" JSONB,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "added_by" TEXT,
    "announced_at" TIMESTAMPTZ(3),
    "planned" BOOLEAN NOT NULL DEFAULT false,
    "commit" TEXT,
    "review" "Review",
    "reviewed_by" TEXT,
    "reviewed_at" TIMESTAMPTZ(3),
    "standing" TEXT NOT NULL DEFAULT 'unseen',
    "watch_after" TIMESTAMPTZ(3),

    CONSTRAINT "tool_versions_pkey" PRIMARY KEY ("project_id","agent","tool","hash")
);

-- CreateTable
CREATE TABLE "guard_instances" (
    "project_id" INTEGER NOT NULL,
    "agent" TEXT NOT NULL,
    "instance" TEXT NOT NULL,
    "enforcing" BOOLEAN NOT NULL,
    "etag" TEXT NOT NULL,
    "fetched_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "guard_instances_pkey" PRIMARY KEY ("project_id","agent","instance")
);

-- CreateTable
CREATE TABLE "exception_hits" (
    "project_id" INTEGER NOT NULL,
    "session_key" TEXT NOT NULL,
    "exception" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "last_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "exception_hits_pkey" PRIMARY KEY ("project_id","session_key","exception")
);

-- CreateTable
CREATE TABLE "monitor_exception_hits" (
    "project_id" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "environment" TEXT NOT NULL,
    "rule" TEXT NOT NULL,
    "exception" TEXT NOT NULL,
    "time" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "monitor_exception_hits_pkey" PRIMARY KEY ("project_id","id")
);

-- CreateIndex
CREATE UNIQUE INDEX "users_email_key" ON "users"("email");

-- CreateIndex
CREATE UNIQUE INDEX "logins_token_key" ON "logins"("token");

-- CreateIndex
CREATE INDEX "logins_user_id_idx" ON "logins"("user_id");

-- CreateIndex
CREATE INDEX "accounts_user_id_idx" ON "accounts"("user_id");

-- CreateIndex
CREATE INDEX "verifications_identifier_idx" ON "verifications"("identifier");

-- CreateIndex
CREATE INDEX "two_factors_user_id_idx" ON "two_factors"("user_id");

-- CreateIndex
CREATE INDEX "attempts_expires_at_idx" ON "attempts"("expires_at");

-- CreateIndex
CREATE INDEX "members_user_id_idx" ON "members"("user_id");

-- CreateIndex
CREATE UNIQUE INDEX "invitations_hash_key" ON "invitations"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "invitations_project_id_email_key" ON "invitations"("project_id", "email");

-- CreateIndex
CREATE UNIQUE INDEX "api_keys_hash_key" ON "api_keys"("hash");

-- CreateIndex
CREATE INDEX "api_keys_project_id_idx" ON "api_keys"("project_id");

-- CreateIndex
CREATE INDEX "access_log_project_id_time_id_idx" ON "access_log"("project_id", "time", "id");

-- CreateIndex
CREATE INDEX "agent_sessions_project_id_agent_ended_at_idx" ON "agent_sessions"("project_id", "agent", "ended_at");

-- CreateIndex
CREATE INDEX "regression_runs_project_id_agent_ran_at_idx" ON "regression_runs"("project_id", "agent", "ran_at");

-- CreateIndex
CREATE INDEX "alerts_due_at_idx" ON "alerts"("due_at");

-- CreateIndex
CREATE INDEX "alerts_project_id_status_last_seen_at_idx" ON "alerts"("project_id", "status", "last_seen_at");

-- CreateIndex
CREATE INDEX "findings_project_id_time_id_idx" ON "findings"("project_id", "time", "id");

-- CreateIndex
CREATE INDEX "findings_project_id_rule_time_id_idx" ON "findings"("project_id", "rule", "time", "id");

-- CreateIndex
CREATE INDEX "findings_project_id_alert_id_time_severity_idx" ON "findings"("project_id", "alert_id", "time", "severity");

-- CreateIndex
CREATE INDEX "findings_settle_at_idx" ON "findings"("settle_at");

-- CreateIndex
CREATE INDEX "settled_findings_settled_at_idx" ON "settled_findings" USING BRIN ("settled_at");

-- CreateIndex
CREATE INDEX "alert_events_project_id_alert_id_id_idx" ON "alert_events"("project_id", "alert_id", "id");

-- CreateIndex
CREATE INDEX "alert_events_project_id_position_id_idx" ON "alert_events"("project_id", "position", "id");

-- CreateIndex
CREATE UNIQUE INDEX "channels_project_id_name_key" ON "channels"("project_id", "name");

-- CreateIndex
CREATE INDEX "deliveries_status_channel_id_next_attempt_at_idx" ON "deliveries"("status", "channel_id", "next_attempt_at");

-- CreateIndex
CREATE INDEX "deliveries_channel_id_alert_id_id_idx" ON "deliveries"("channel_id", "alert_id", "id");

-- CreateIndex
CREATE INDEX "deliveries_channel_id_id_idx" ON "deliveries"("channel_id", "id");

-- CreateIndex
CREATE INDEX "deliveries_project_id_id_idx" ON "deliveries"("project_id", "id");

-- CreateIndex
CREATE INDEX "session_calls_project_id_agent_tool_environment_minute_idx" ON "session_calls"("project_id", "agent", "tool", "environment", "minute");

-- CreateIndex
CREATE INDEX "tool_tallies_project_id_width_start_idx" ON "tool_tallies"("project_id", "width", "start");

-- CreateIndex
CREATE INDEX "tool_destinations_project_id_agent_tool_environment_first_a_idx" ON "tool_destinations"("project_id", "agent", "tool", "environment", "first_at");

-- CreateIndex
CREATE INDEX "monitor_jobs_quiet_due_at_idx" ON "monitor_jobs"("quiet", "due_at");

-- CreateIndex
CREATE INDEX "context_calls_project_id_last_at_idx" ON "context_calls"("project_id", "last_at");

-- CreateIndex
CREATE INDEX "analysis_jobs_project_id_quiet_id_idx" ON "analysis_jobs"("project_id", "quiet", "id");

-- CreateIndex
CREATE INDEX "incidents_project_id_alert_id_idx" ON "incidents"("project_id", "alert_id");

-- CreateIndex
CREATE UNIQUE INDEX "incidents_project_id_number_key" ON "incidents"("project_id", "number");

-- CreateIndex
CREATE INDEX "incident_sessions_project_id_session_key_idx" ON "incident_sessions"("project_id", "session_key");

-- CreateIndex
CREATE INDEX "erasures_project_id_key_idx" ON "erasures"("project_id", "key");

-- CreateIndex
CREATE INDEX "closed_sessions_project_id_is_purged_erasure_id_closed_at_idx" ON "closed_sessions"("project_id", "is_purged", "erasure_id", "closed_at");

-- CreateIndex
CREATE INDEX "loose_traces_project_id_has_content_since_idx" ON "loose_traces"("project_id", "has_content", "since");

-- CreateIndex
CREATE UNIQUE INDEX "projects_slug_key" ON "projects"("slug");

-- CreateIndex
CREATE UNIQUE INDEX "projects_demo_of_id_key" ON "projects"("demo_of_id");

-- CreateIndex
CREATE INDEX "session_values_project_id_ended_at_session_key_idx" ON "session_values"("project_id", "ended_at", "session_key");

-- CreateIndex
CREATE INDEX "session_values_buckets_idx" ON "session_values" USING GIN ("buckets");

-- CreateIndex
CREATE INDEX "sessions_project_id_ended_at_key_idx" ON "sessions"("project_id", "ended_at", "key");

-- CreateIndex
CREATE INDEX "sessions_project_id_is_expired_last_arrival_at_idx" ON "sessions"("project_id", "is_expired", "last_arrival_at");

-- CreateIndex
CREATE INDEX "monitor_exception_hits_project_id_agent_tool_environment_ti_idx" ON "monitor_exception_hits"("project_id", "agent", "tool", "environment", "time");

-- AddForeignKey
ALTER TABLE "logins" ADD CONSTRAINT "logins_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "accounts" ADD CONSTRAINT "accounts_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "two_factors" ADD CONSTRAINT "two_factors_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "members" ADD CONSTRAINT "members_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "members" ADD CONSTRAINT "members_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "incident_sessions" ADD CONSTRAINT "incident_sessions_project_id_incident_id_fkey" FOREIGN KEY ("project_id", "incident_id") REFERENCES "incidents"("project_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "incident_alerts" ADD CONSTRAINT "incident_alerts_project_id_incident_id_fkey" FOREIGN KEY ("project_id", "incident_id") REFERENCES "incidents"("project_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "incident_events" ADD CONSTRAINT "incident_events_project_id_incident_id_fkey" FOREIGN KEY ("project_id", "incident_id") REFERENCES "incidents"("project_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rule_config_versions" ADD CONSTRAINT "rule_config_versions_project_id_fkey" FOREIGN KEY ("project_id") REFERENCES "projects"("id") ON DELETE CASCADE ON UPDATE CASCADE;
