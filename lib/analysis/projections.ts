import { projectAgents } from '@/lib/agents/store-agents';
import { projectFindings } from '@/lib/alerts/store-findings';
import { projectCalls } from '@/lib/calls/store-calls';
import { projectContext } from '@/lib/context/store-context';
import { projectPresence } from '@/lib/monitors/store-presence';
import { projectValues } from '@/lib/search/store-values';
import { projectSessions } from '@/lib/sessions/store-sessions';
import { projectTools } from '@/lib/tools/store-sightings';
import { projectExceptionHits } from '@/lib/tuning/exception-hits';
import type { Projection } from './projection';

/** Stored in this order by every worker, which keeps their row locks from deadlocking. */
export const projections: Projection[] = [
  projectSessions,
  projectValues,
  projectCalls,
  projectContext,
  projectAgents,
  projectPresence,
  projectExceptionHits,
  projectFindings,
  projectTools,
];
