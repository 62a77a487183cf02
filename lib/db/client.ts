import { PrismaPg } from '@prisma/adapter-pg';
import { singleton } from '@/lib/singleton';
import { PrismaClient } from './generated/client';

/** For ordinary queries. It has a pool of its own, so that pages and ingest cannot starve each other. */
export const db = singleton('prisma', () => {
  const adapter = new PrismaPg({
    connectionString: process.env.DATABASE_URL,
    application_name: 'headwater',
    max: 10,
    connectionTimeoutMillis: 5000,
  });
  return new PrismaClient({ adapter });
});
