import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import * as z from 'zod';
import { type AgentPolicy, agentPolicySchema, INSTANCE_HEADER, MODE_HEADER } from '@/lib/policy/agent-policy';
import { checkedConfigSchema } from '@/lib/rules/parse-config';
import type { Runtime } from './runtime';
import type { Options } from './types';

const INTERVAL_MS = 5000;
const TIMEOUT_MS = 3000;

const ownPolicySchema = agentPolicySchema.extend({ config: checkedConfigSchema() });

function readPolicy(agent: string, given: unknown): AgentPolicy {
  const hasConfig = typeof given === 'object' && given !== null && 'config' in given;
  const { data, error } = ownPolicySchema.safeParse({ ...(hasConfig ? given : { config: given }), agent });
  if (error) throw new Error(`The policy is not valid.\n${z.prettifyError(error)}`);
  const others = Object.keys(data.config.agents);
  // A misspelt name would leave every tool without its policy.
  if (others.length > 0 && !others.includes(agent))
    throw new Error(`The policy is for ${others.join(', ')}, and has no entry for the agent ${agent}.`);
  return data;
}

/** The policy in force: the server's, or else the file's. A failed refresh leaves the last good one. */
export class PolicySource {
  current: AgentPolicy;
  private readonly instance = randomUUID();
  private readonly timer?: NodeJS.Timeout;
  private version?: string | null;
  private askedAt = 0;
  private awaited?: Promise<void>;

  constructor(
    private readonly options: Options,
    private readonly report: Runtime['report'],
  ) {
    const { agent, policy = {}, policyKey } = options;
    this.current = readPolicy(agent, typeof policy === 'string' ? parse(readFileSync(policy, 'utf8')) : policy);
    if (!policyKey && typeof policy !== 'string') return;
    this.timer = setInterval(() => this.refresh(), INTERVAL_MS).unref();
    this.refresh();
  }

  /** Waits for the first answer, and for a new one after the process was frozen, as serverless ones are. */
  ready(): Promise<void> | undefined {
    if (this.timer && this.isStale()) this.refresh();
    return this.awaited;
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private isStale(): boolean {
    return Date.now() - this.askedAt > INTERVAL_MS + TIMEOUT_MS;
  }

  private refresh(): void {
    const wasStale = this.isStale();
    this.askedAt = Date.now();
    const done = (this.options.policyKey ? this.fetch() : this.reread()).catch((error) =>
      this.report('The policy could not be refreshed, so the last good one holds', error),
    );
    if (wasStale) this.awaited = done;
  }

  private async reread(): Promise<void> {
    const text = await readFile(this.options.policy as string, 'utf8');
    if (text !== this.version) this.current = readPolicy(this.options.agent, parse(text));
    this.version = text;
  }

  private async fetch(): Promise<void> {
    const { url, agent, policyKey, mode = 'enforce' } = this.options;
    const response = await fetch(`${url}/api/v1/policy?${new URLSearchParams({ agent })}`, {
      signal: AbortSignal.timeout(TIMEOUT_MS),
      headers: {
        authorization: `Bearer ${policyKey}`,
        [INSTANCE_HEADER]: this.instance,
        [MODE_HEADER]: mode,
        ...(this.version && { 'if-none-match': this.version }),
      },
    });
    const body = await response.text();
    if (response.status === 304) return;
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    this.current = agentPolicySchema.parse(JSON.parse(body));
    this.version = response.headers.get('etag');
  }
}
