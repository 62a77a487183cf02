import * as z from 'zod';
import { type Permission, ROLE_PERMISSIONS, SCOPE_PERMISSIONS } from '@/lib/access/access';
import { publicUrl } from '@/lib/public-url';
import { version } from '@/package.json';
import { errorAnswer } from './answers';
import { type Operation, PATH_PARAMETERS, type PathParameters } from './operation';

/** A route file's exports, by method. */
export type RouteModule = Record<string, { operation: Operation }>;

const FAILURES = {
  400: 'The input is wrong.',
  401: 'The key is missing, wrong or revoked.',
  403: 'The key or the role lacks the permission.',
  404: 'There is no such thing in this project.',
  503: 'The server could not complete it. Try again.',
};

function jsonSchemaOf(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      if (zodSchema._zod.def.type === 'date') Object.assign(jsonSchema, { type: 'string', format: 'date-time' });
    },
  });
  return json;
}

/** Adds the schema to the document's components, and returns the content that refers to it. */
function jsonContent(schemas: Record<string, unknown>, name: string, schema: z.ZodType): object {
  const $ref = `#/components/schemas/${name}`;
  // A recursive schema refers to its parts from the root, which in a document is no longer its own.
  schemas[name] = JSON.parse(JSON.stringify(jsonSchemaOf(schema)).replaceAll('"#/$defs/', `"${$ref}/$defs/`));
  return { 'application/json': { schema: { $ref } } };
}

const holdersOf = (permission: Permission, table: Record<string, Permission[]>): string[] =>
  Object.keys(table).filter((name) => table[name]?.includes(permission));

function parametersOf(path: string, query?: z.ZodType): object[] {
  const inPath = [...path.matchAll(/{(\w+)}/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    description: PATH_PARAMETERS[name as keyof PathParameters],
    schema: { type: 'string' },
  }));
  const { properties = {}, required = [] } = query ? jsonSchemaOf(query) : {};
  const inQuery = Object.entries(properties).map(([name, property]) => {
    const { description, ...schema } = property as z.core.JSONSchema.BaseSchema;
    return { name, in: 'query', required: required.includes(name), description, schema };
  });
  return [...inPath, ...inQuery];
}

function describe(method: string, path: string, operation: Operation, schemas: Record<string, unknown>): object {
  const { summary, needs, query, body, upload, status = 200, answer, produces = ['application/json'] } = operation;
  const [scopes, roles] = [holdersOf(needs, SCOPE_PERMISSIONS), holdersOf(needs, ROLE_PERMISSIONS)];
  const operationId = method + path.replace(/{/g, 'by-').replace(/\W+(\w?)/g, (_gap, next) => next.toUpperCase());
  const taken = upload ? { [upload]: {} } : body && jsonContent(schemas, `${operationId}Body`, body);
  const given = answer
    ? jsonContent(schemas, `${operationId}Answer`, answer)
    : Object.fromEntries(produces.map((type) => [type, {}]));
  return {
    operationId,
    tags: [path.split('/')[1]],
    summary,
    description: `Key scopes: ${scopes.join(', ') || 'none'}. Roles: ${roles.join(', ')}.`,
    security: [...(scopes.length > 0 ? [{ key: [] }] : []), { login: [], project: [] }],
    parameters: parametersOf(path, query),
    requestBody: taken && { required: true, content: taken },
    responses: {
      [status]: { description: 'It worked.', content: given },
      ...Object.fromEntries(Object.keys(FAILURES).map((code) => [code, { $ref: `#/components/responses/${code}` }])),
    },
  };
}

/** Takes the route files by their paths below /api/v1, such as `/alerts/[id]`. */
export function openApiDocument(routes: [folder: string, RouteModule][]): object {
  const schemas = {};
  const paths = routes.map(([folder, methods]) => {
    const path = folder.replace(/\[(\w+)]/g, '{$1}');
    const operations = Object.entries(methods).map(([name, { operation }]) => {
      const method = name.toLowerCase();
      return [method, describe(method, path, operation, schemas)];
    });
    return [path, Object.fromEntries(operations)];
  });
  const failures = Object.entries(FAILURES).map(([code, description]) => [
    code,
    { description, content: jsonContent(schemas, 'error', errorAnswer) },
  ]);
  return {
    openapi: '3.1.0',
    info: { title: 'Headwater', version, license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: `${publicUrl()}/api/v1` }],
    paths: Object.fromEntries(paths),
    components: {
      schemas,
      responses: Object.fromEntries(failures),
      securitySchemes: {
        key: { type: 'http', scheme: 'bearer', description: 'A key selects its project.' },
        login: {
          type: 'apiKey',
          in: 'cookie',
          name: `${publicUrl().startsWith('https:') ? '__Secure-' : ''}headwater.session_token`,
          description: "A member's cookie. A change must also carry this server's own Origin header.",
        },
        project: { type: 'apiKey', in: 'query', name: 'project', description: "With a cookie, the project's slug." },
      },
    },
  };
}
