import { nameOf } from './reading/values';
import type { Dialect } from './types';

const STATUS_ERROR = 2;

/** The general conventions, which any span may use. */
export const openTelemetry: Dialect = {
  identify: ({ attributes, resource }) => ({
    sessionId: nameOf(attributes['session.id']),
    userId: nameOf(attributes['user.id'] ?? attributes['enduser.id']),
    environment: nameOf(resource['deployment.environment.name'] ?? resource['deployment.environment']),
  }),

  read({ attributes, events, statusCode, statusMessage }) {
    if (statusCode !== STATUS_ERROR && !attributes['error.type']) return undefined;
    const exception = events.findLast(({ name }) => name === 'exception')?.attributes;
    const error =
      nameOf(exception?.['exception.message']) ?? nameOf(statusMessage) ?? nameOf(attributes['error.message']);
    return { failed: true, error };
  },
};
