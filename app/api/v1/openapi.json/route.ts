import { openApiDocument, type RouteModule } from '@/lib/api/openapi';

export const dynamic = 'force-dynamic';

/** It says nothing of any project, so it needs no key. */
export function GET(): Response {
  const files = import.meta.glob<RouteModule>(['../**/route.ts', '!../openapi.json/*'], { eager: true });
  const routes = Object.entries(files).map(([file, route]): [string, RouteModule] => [
    file.slice(2, -'/route.ts'.length),
    route,
  ]);
  return Response.json(openApiDocument(routes));
}
