import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import envPaths from 'env-paths';
import * as z from 'zod';
import { parseNetworks } from '@/lib/channels/private-networks';
import { UserError } from '@/lib/user-error';

export const SHORTEST_SECRET_KEY = 16;

function wholeNumber(min: number, max: number): z.ZodCoercedNumber {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int(error).min(min, error).max(max, error);
}

const text = (min: number): z.ZodString => z.string().min(min, `must have at least ${min} characters`);

/** Postgres cannot run as root, nor use binaries under root's home. */
function defaultDataFolder(): string {
  return process.getuid?.() === 0 ? '/var/lib/headwater' : envPaths('headwater', { suffix: '' }).data;
}

const settingsSchema = z
  .object({
    PORT: wholeNumber(1, 65535).default(4318),
    HEADWATER_HOST: z.string().default('127.0.0.1'),
    HEADWATER_GRPC_PORT: wholeNumber(0, 65535).default(4317),
    HEADWATER_URL: z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }).optional(),
    HEADWATER_TRUST_PROXY: z.string().optional(),
    HEADWATER_DATA: z
      .string()
      .default(defaultDataFolder)
      .transform((folder) => resolve(folder)),
    DATABASE_URL: z
      .string()
      .regex(/^postgres(?:ql)?:\/\//, 'must start with postgresql://')
      .optional(),
    HEADWATER_SECRET_KEY: text(SHORTEST_SECRET_KEY).optional(),
    HEADWATER_ADMIN_EMAIL: z.string().trim().toLowerCase().pipe(z.email('must be an e-mail address')).optional(),
    HEADWATER_ADMIN_PASSWORD: text(8).max(128, 'must have at most 128 characters').optional(),
    HEADWATER_INGEST_KEY: z.string().trim().pipe(text(24)).optional(),
    HEADWATER_API_KEY: z.string().trim().pipe(text(24)).optional(),
    HEADWATER_OIDC_ISSUER: z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }).optional(),
    HEADWATER_OIDC_CLIENT_ID: z.string().optional(),
    HEADWATER_METRICS_TOKEN: z.string().trim().pipe(text(24)).optional(),
    HEADWATER_ALLOW_PRIVATE_CHANNELS: z
      .string()
      .refine(parseNetworks, 'must be true, or addresses and ranges such as 10.0.0.0/8 with commas between them')
      .optional(),
    HEADWATER_MAX_BODY_MB: wholeNumber(1, 256).default(64),
    // One core is left to the collector, the pages and Postgres.
    HEADWATER_WORKERS: wholeNumber(1, 64).default(Math.min(Math.max(availableParallelism() - 1, 1), 4)),
    HEADWATER_ANALYSIS_SECONDS: wholeNumber(1, 3600).default(60),
  })
  .refine((env) => !env.HEADWATER_ADMIN_EMAIL === !env.HEADWATER_ADMIN_PASSWORD, {
    error: 'HEADWATER_ADMIN_EMAIL and HEADWATER_ADMIN_PASSWORD must be set together',
  })
  .refine((env) => !env.HEADWATER_OIDC_ISSUER === !env.HEADWATER_OIDC_CLIENT_ID, {
    error: 'HEADWATER_OIDC_ISSUER and HEADWATER_OIDC_CLIENT_ID must be set together',
  })
  .refine((env) => !env.HEADWATER_API_KEY || env.HEADWATER_API_KEY !== env.HEADWATER_INGEST_KEY, {
    error: 'HEADWATER_INGEST_KEY and HEADWATER_API_KEY must differ, or every agent could read the data',
  });

export type Settings = z.infer<typeof settingsSchema>;

/** An empty variable counts as unset. */
export function readSettings(): Settings {
  const { data, error } = settingsSchema.safeParse(
    Object.fromEntries(Object.entries(process.env).filter(([, value]) => value)),
  );
  if (data) return data;
  const [issue] = error.issues;
  throw new UserError(`${[...(issue?.path ?? []), issue?.message].join(' ')}.`);
}
