import { projectFindings } from '@/lib/alerts/store-findings';
import { projectSessions } from '@/lib/sessions/store-sessions';
import { projectExceptionHits } from '@/lib/tuning/exception-hits';
import type { Projection } from './projection';

/** Stored in this order by every worker, which keeps their row locks from deadlocking. */
export const projections: Projection[] = [projectSessions, projectExceptionHits, projectFindings];
