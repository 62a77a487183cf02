import type { z } from 'zod';
import type { Permission } from '@/lib/access/access';

/** What a route takes and gives. Its input is checked by these schemas, and the OpenAPI document is made from them. */
export interface Operation<Query = unknown, Body = unknown> {
  summary: string;
  needs: Permission;
  query?: z.ZodType<Query>;
  /** A JSON body. */
  body?: z.ZodType<Body>;
  /** The media type of a body that the handler reads itself. */
  upload?: string;
  /** The status of success, when it is not 200. */
  status?: 201 | 202;
  /** The fields of a JSON answer that scripts may rely on. */
  answer?: z.ZodType;
  /** The media types of an answer that is not always JSON. */
  produces?: string[];
}

/** Every name that a route's folder has between brackets. */
export const PATH_PARAMETERS = {
  id: 'The id that the list gives',
  item: "The id of the incident's fix or link",
  agent: "The agent's service.name",
  rule: "The rule's id",
  sessionId: 'The id that the sender gave the session, or its key, which keeps a personal id out of the URL',
  version: 'The version, as the list names it',
};

export type PathParameters = Record<keyof typeof PATH_PARAMETERS, string>;
