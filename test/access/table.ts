import { formOf } from './server-actions';

// Who may use what. Each row names the lowest role that is let in; a read key counts as a viewer and a write key as an
// analyst. `<name>` stands for a real thing of the scene. A new route, page or server action needs a row here.

export type Least = 'anyone' | 'auditor' | 'viewer' | 'analyst' | 'admin';

interface Extras {
  /** Without one, a change is sent nothing, so that whoever is let in gets a 400 and changes nothing. */
  body?: object;
  /** Another scope of key that is let in. */
  key?: 'send' | 'policy';
  /** Too slow to run for those who are let in. Its own tests do that. */
  slow?: true;
}

const TOOL = 'agent=<agent>&tool=<tool>';
const INCIDENT = '/incidents/<incident>';

export const ROUTES: [request: string, least: Least, extras?: Extras][] = [
  ['GET /openapi.json', 'anyone'],
  ['GET /status', 'auditor'],
  ['GET /findings', 'auditor'],
  ['GET /alerts', 'auditor'],
  ['GET /alerts/<alert>', 'auditor'],
  ['GET /alerts/<alert>/exception', 'analyst'],
  ['POST /alerts/triage', 'analyst'],
  ['GET /ocsf', 'auditor'],
  ['GET /deliveries', 'auditor'],
  ['POST /deliveries/<delivery>/retry', 'admin'],
  ['GET /channels', 'auditor'],
  ['POST /channels', 'admin'],
  ['PATCH /channels/<channel>', 'admin', { body: { enabled: true } }],
  ['POST /channels/<channel>/test', 'admin'],
  ['DELETE /channels/<channel>', 'admin'],
  ['POST /import', 'analyst', { key: 'send' }],
  ['POST /demo', 'analyst', { slow: true }],
  ['GET /sessions/<session>', 'viewer'],
  ['GET /sessions/<session>/lineage?step=<step>&start=0&end=60', 'viewer'],
  ['GET /sessions/<session>/uses?step=<step>&start=0&end=60', 'viewer'],
  ['GET /sessions/<session>/spans', 'viewer'],
  ['POST /sessions/<session>/reveal', 'analyst', { body: { reason: 'A test' } }],
  ['POST /search', 'viewer', { body: { q: 'ECONNREFUSED' } }],
  ['POST /search/stream', 'viewer', { body: { q: 'ECONNREFUSED' } }],
  ['GET /agents', 'auditor'],
  ['GET /agents/<agent>', 'auditor'],
  ['PATCH /agents/<agent>', 'analyst'],
  ['GET /agents/<agent>/prompts/<prompt>', 'viewer'],
  ['GET /posture?format=csv', 'auditor'],
  ['POST /regression-runs', 'analyst'],
  ['GET /context/calls', 'auditor'],
  ['GET /context/fields', 'auditor'],
  ['GET /context/users', 'auditor'],
  ['GET /context/export?format=csv', 'auditor'],
  ['POST /context/user-key', 'auditor', { body: { id: 'someone' } }],
  ['PUT /context/levels', 'analyst'],
  ['GET /tools', 'auditor'],
  ['DELETE /tools', 'admin'],
  [`GET /tools/activity?${TOOL}`, 'auditor'],
  [`GET /tools/versions?${TOOL}`, 'auditor'],
  [`GET /tools/proposal?${TOOL}`, 'viewer'],
  [`GET /tools/policy?${TOOL}`, 'auditor', { key: 'policy' }],
  ['PUT /tools/policy', 'admin'],
  ['POST /tools/suspension', 'admin'],
  ['POST /tools/reviews', 'analyst'],
  ['POST /tools/import', 'analyst'],
  ['POST /tools/announce', 'analyst'],
  ['GET /policy?agent=<agent>', 'auditor', { key: 'policy' }],
  ['GET /destinations', 'auditor'],
  ['GET /monitors?agent=<agent>', 'auditor'],
  ['GET /rules', 'auditor'],
  ['GET /rules/tool-error-in-reply/exception-hits', 'auditor'],
  ['GET /config', 'auditor'],
  ['PATCH /config', 'analyst'],
  ['GET /config/yaml', 'analyst'],
  ['PUT /config/yaml', 'analyst'],
  ['GET /config/versions', 'auditor'],
  ['POST /config/versions/999/undo', 'analyst'],
  ['POST /config/preview', 'analyst'],
  ['POST /config/try', 'analyst'],
  ['POST /config/backtest', 'analyst'],
  ['POST /config/reanalyse', 'analyst'],
  ['GET /incidents', 'viewer'],
  ['POST /incidents', 'analyst'],
  [`GET ${INCIDENT}`, 'viewer'],
  [`PATCH ${INCIDENT}`, 'analyst', { body: { severity: 'low' } }],
  [`GET ${INCIDENT}/report.md`, 'viewer'],
  [`GET ${INCIDENT}/report.json`, 'viewer'],
  [`GET ${INCIDENT}/case.json`, 'analyst'],
  [`POST ${INCIDENT}/comments`, 'analyst', { body: { text: 'A comment' } }],
  [`POST ${INCIDENT}/reviews`, 'analyst', { body: { step: 'symptom', verdict: 'confirmed' } }],
  [`POST ${INCIDENT}/fixes`, 'analyst', { body: { text: 'A fix' } }],
  [`PATCH ${INCIDENT}/fixes/none`, 'analyst'],
  [`POST ${INCIDENT}/links`, 'analyst'],
  [`DELETE ${INCIDENT}/links/none`, 'analyst'],
  [`GET ${INCIDENT}/what-if?tool=<tool>`, 'analyst'],
  [`POST ${INCIDENT}/what-if`, 'analyst'],
  [`PUT ${INCIDENT}/policy`, 'analyst'],
  ['GET /retention', 'auditor'],
  ['PUT /retention', 'admin'],
  ['GET /erasures', 'auditor'],
  ['POST /erasures', 'admin'],
  ['GET /access-log', 'admin'],
  ['GET /access-log/export', 'admin'],
];

/** They show nothing of a project, or are opened by a token. */
export const PAGES_OUTSIDE_PROJECTS = ['/', '/login', '/setup', '/invite'];

/** Below /p/default. */
export const PAGES: [path: string, least: Least][] = [
  ['', 'auditor'],
  ['/account', 'auditor'],
  ['/alerts?alert=<alert>', 'auditor'],
  ['/sessions', 'viewer'],
  ['/sessions/<session>?step=<step>&start=0&end=60', 'viewer'],
  ['/sessions/<session>/graph', 'viewer'],
  ['/sessions/<session>/spans?trace=<trace>&span=<span>', 'viewer'],
  ['/sessions/<erased>/expired', 'viewer'],
  ['/search', 'viewer'],
  ['/context', 'auditor'],
  ['/agents', 'auditor'],
  ['/agents/<agent>', 'auditor'],
  ['/tools', 'auditor'],
  [`/tools/tool?${TOOL}`, 'auditor'],
  [`/tools/tool/versions?${TOOL}`, 'auditor'],
  [`/tools/tool/policy?${TOOL}&propose=1`, 'auditor'],
  ['/rules', 'auditor'],
  ['/rules/tool-error-in-reply', 'auditor'],
  ['/rules/audiences', 'auditor'],
  ['/rules/values', 'auditor'],
  ['/rules/history', 'auditor'],
  ['/incidents', 'viewer'],
  [INCIDENT, 'viewer'],
  [`${INCIDENT}/records`, 'viewer'],
  [`${INCIDENT}/timeline`, 'viewer'],
  [`${INCIDENT}/print`, 'viewer'],
  [`${INCIDENT}/what-if`, 'analyst'],
  ['/settings', 'admin'],
  ['/settings/keys', 'admin'],
  ['/settings/members', 'admin'],
  ['/settings/projects', 'admin'],
  ['/settings/channels', 'admin'],
  ['/settings/retention', 'admin'],
  ['/settings/access-log', 'admin'],
];

export const TOKEN_ACTIONS = ['createFirstAdminAction', 'acceptAsNewUserAction', 'acceptInvitationAction'];

const form = formOf();
const UNKNOWN = '00000000-0000-4000-8000-000000000000';

/** With their arguments, which are the project and an empty form unless given. */
export const ACTIONS: [name: string, least: Least, extras?: { args?: unknown[]; slow?: true }][] = [
  ['userKeyAction', 'auditor'],
  ['digestIdAction', 'viewer'],
  ['readFieldsAction', 'viewer', { args: ['default', '<session>', '<step>', 0, 10] }],
  ['readTextAction', 'viewer', { args: ['default', '<session>', { step: '<step>', path: '', start: 0, end: 999 }] }],
  [
    'readValueAction',
    'viewer',
    { args: [{ project: 'default', key: '<session>', trace: '<trace>', span: '<span>' }, 2, 0, 999] },
  ],
  ['startRevealAction', 'analyst', { args: ['default', '<session>', form] }],
  ['endRevealAction', 'analyst', { args: ['default', '<session>'] }],
  ['triageAction', 'analyst'],
  ['proposeExceptionsAction', 'analyst', { args: ['default', ['<alert>']] }],
  ['reviewAction', 'analyst'],
  ['setLevelAction', 'analyst'],
  ['saveProfileAction', 'analyst', { args: ['default', '<agent>', form] }],
  ['loadDemoAction', 'analyst', { slow: true }],
  ['savePolicyAction', 'admin'],
  ['suspendAction', 'admin'],
  ['forgetAction', 'admin'],
  ['createKeyAction', 'admin'],
  ['revokeKeyAction', 'admin'],
  ['inviteAction', 'admin'],
  ['revokeInvitationAction', 'admin'],
  ['changeRoleAction', 'admin'],
  ['removeMemberAction', 'admin'],
  ['addProjectAction', 'admin'],
  ['renameProjectAction', 'admin'],
  ['saveChannelAction', 'admin', { args: ['default', UNKNOWN, form] }],
  ['enableChannelAction', 'admin', { args: ['default', UNKNOWN, true] }],
  ['testChannelAction', 'admin', { args: ['default', UNKNOWN] }],
  ['deleteChannelAction', 'admin', { args: ['default', UNKNOWN] }],
  ['retryDeliveryAction', 'admin'],
  ['savePeriodsAction', 'admin'],
  ['previewErasureAction', 'admin'],
  ['eraseAction', 'admin'],
];
