import { demand } from '@/lib/access/access';
import { UserError } from '@/lib/user-error';
import { download } from '@/lib/views/download';
import { type LoadedIncident, replayOf } from '../load-incident';
import { incidentName } from '../names';
import { record } from '../record';
import { openTitle } from '../title';
import { makeCase } from './make-case';

/** Replacing runs on the thread that serves pages. */
const MOST_CHARACTERS = 2_000_000;

export async function exportCase(incident: LoadedIncident, sessionKey?: string): Promise<Response> {
  const { access, vault, row, mask, config } = incident;
  demand(access, 'triage');
  const { key, scene } = replayOf(incident, sessionKey);
  if (!key) throw new UserError('The incident has no stored session to make a case of. Link one first.');
  if (scene.session.steps.reduce((sum, step) => sum + ('text' in step ? step.text.length : 0), 0) > MOST_CHARACTERS) {
    throw new UserError(
      `A case holds at most ${MOST_CHARACTERS.toLocaleString('en')} characters. Link a shorter session.`,
    );
  }
  const name = incidentName(row.number);
  const made = makeCase(`${name}: ${mask(openTitle(vault, row))}`, scene, config);
  await record(incident, [{ kind: 'exported', format: 'case' }]);
  return download(`${name}.case.json`, `${JSON.stringify(made, null, 2)}\n`);
}
