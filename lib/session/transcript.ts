import { z } from 'zod';
import { readsAsFailure } from './failure';
import type { Session, Step, ToolCallStep } from './types';

export const transcriptSchema = z.object({
  id: z.union([z.string().min(1), z.number().transform(String)]),
  time: z.union([z.string(), z.number()]).nullish(),
  messages: z.array(z.looseObject({ role: z.string() })),
  tools: z.array(z.unknown()).nullish(),
});

export type Transcript = z.infer<typeof transcriptSchema>;

type Call = { id?: string; function: { name: string; arguments: string } };

export function sessionFromTranscript({ id, time, messages, tools }: Transcript): Session {
  const start = new Date(time ?? 0).getTime();
  const traceId = 'a'.repeat(32);
  const steps: Step[] = [];
  const open: ToolCallStep[] = [];
  const base = () => ({ id: `s${steps.length}`, traceId, spanId: String(steps.length).padStart(16, '0'), time: start });
  for (const tool of (tools ?? []) as { function: { name: string; description: string } }[]) {
    steps.push({ ...base(), kind: 'tool_description', definition: tool.function ?? tool });
  }
  const toolSteps = steps.map((step) => step.id);
  let systemStep: string | undefined;
  for (const { role, content, tool_calls, tool_call_id } of messages) {
    const text = Array.isArray(content) ? content.map((part) => part.text ?? '').join('\n') : String(content ?? '');
    if (role === 'assistant') {
      steps.push({ ...base(), kind: 'model_call', systemStep, toolSteps });
      if (text) steps.push({ ...base(), kind: 'reply', text });
      for (const { id: callId, function: called } of (tool_calls ?? []) as Call[]) {
        const call: ToolCallStep = { ...base(), kind: 'tool_call', tool: called.name, callId, text: called.arguments };
        steps.push(call);
        open.push(call);
      }
    } else if (role === 'tool') {
      const [call] = open.splice(
        Math.max(
          0,
          open.findIndex(({ callId }) => callId === tool_call_id),
        ),
        1,
      );
      if (call)
        steps.push({ ...call, ...base(), kind: 'tool_result', callStep: call.id, failed: readsAsFailure(text), text });
    } else {
      if (role !== 'user') systemStep = base().id;
      steps.push({ ...base(), kind: role === 'user' ? 'user' : 'system', text });
    }
  }
  return { id, agent: 'transcript', traceIds: [traceId], start, end: start, spanCount: steps.length, steps, gaps: [] };
}
