import { TOOL_ACTIONS } from '@/lib/policy/tool-policy';
import { CONTEXT_LEVELS, GUARD_OUTCOMES, GUARD_STAGES } from '@/lib/session/types';

const WORDS = new Set([
  ...`role user assistant system tool parts type text content name function description parameters arguments response
    tool_call tool_call_response tool-call tool-result chat execute_tool invoke_agent stop source segment level
    stage outcome enforced reasons check target steps action object status success partial error`.split(/\s+/),
  ...TOOL_ACTIONS,
  ...CONTEXT_LEVELS,
  ...GUARD_OUTCOMES,
  ...GUARD_STAGES,
]);
const CONVENTION =
  /^(?:gen_ai|headwater|ai|llm|user|session|error|exception|service|deployment)(?:\.(?:[a-zA-Z_]+|\d{1,3}))+$/;

/** What telemetry is made of, whatever it tells. A field whose value is `user` must not make every message unreadable. */
export const isProtocolWord = (text: string): boolean => WORDS.has(text) || CONVENTION.test(text);
