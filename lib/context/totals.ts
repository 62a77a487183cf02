import type { z } from 'zod';
import type { Access } from '@/lib/access/access';
import type { Page } from '@/lib/db/cursor';
import { offsetPageSchema, slicePage } from '@/lib/views/offset-page';
import { contextFilterSchema } from './filter';
import { type ContextUser, listUsers } from './list-users';
import { searchShapes } from './shapes';
import { type FieldSummary, summariseFields } from './summarise-fields';

export const totalsQuerySchema = contextFilterSchema.extend(offsetPageSchema.shape);

type TotalsQuery = z.infer<typeof totalsQuerySchema>;

export async function totalsByField(access: Access, query: TotalsQuery): Promise<Page<FieldSummary>> {
  return slicePage(summariseFields(await searchShapes(access, query), query), query);
}

export async function totalsByUser(access: Access, query: TotalsQuery): Promise<Page<ContextUser>> {
  return listUsers(access, query, await searchShapes(access, query), query);
}
