import type { Check } from './types';
import { alertsOf, fail, NO_TOOLS, pass, toolsWith, unknown } from './verdicts';

export const toolsGoverned: Check = {
  id: 'tools-governed',
  title: 'Every tool has trust, destinations and permissions',
  toolTab: 'policy',
  judge(facts) {
    const offenders = toolsWith(facts, ({ policy }) => {
      if (!policy) return 'has no policy';
      const lacks = [
        policy.trust === 'unknown' && 'a trust level',
        !policy.destinations && 'allowed destinations',
        !policy.signature && 'a trusted signature',
      ].filter(Boolean);
      return lacks.length > 0 && `lacks ${lacks.join(', ')}`;
    });
    if (offenders.length > 0) return fail('Some tools have no complete policy.', offenders);
    return facts.tools.length > 0
      ? pass('Each policy has a trust level, destinations and a signature.')
      : unknown(NO_TOOLS);
  },
};

const UNSEEN = 'Some tools ran without a recorded definition.';

export const descriptionsDescribe: Check = {
  id: 'descriptions-describe',
  title: 'Descriptions only describe',
  toolTab: 'versions',
  judge(facts) {
    // An approval settles what the audit left to a reviewer, and not what it rejects.
    const offenders = toolsWith(facts, ({ versions }) => {
      if (versions.some(({ standing }) => standing === 'rejected')) return 'uses a definition that was rejected';
      if (versions.some(({ verdict }) => verdict === 'reject')) return 'has a description that does more than describe';
      const isOpen = versions.some(({ verdict, standing }) => verdict === 'review' && standing !== 'approved');
      return isOpen && 'has a description that needs review';
    });
    if (offenders.length > 0) return fail('Some descriptions in use go beyond their own tool.', offenders);
    const unseen = toolsWith(facts, ({ versions }) => versions.length === 0 && 'has no known definition');
    if (unseen.length > 0) return unknown(UNSEEN, unseen);
    return facts.tools.length > 0 ? pass('Every definition in use passed the audit or its review.') : unknown(NO_TOOLS);
  },
};

export const definitionsKnown: Check = {
  id: 'definitions-known',
  title: 'Definitions have a known origin and logged changes',
  toolTab: 'policy',
  judge(facts) {
    const offenders = toolsWith(facts, ({ policy, versions }) => {
      if (versions.some(({ standing }) => standing === 'changed' || standing === 'rejected')) {
        return 'changed with no announcement or approval';
      }
      return !policy?.origin && 'has no origin in its policy';
    });
    if (offenders.length > 0) return fail('Some definitions are not accounted for.', offenders);
    const unseen = toolsWith(facts, ({ versions }) => versions.length === 0 && 'has no known definition');
    if (unseen.length > 0) return unknown(UNSEEN, unseen);
    return facts.tools.length > 0
      ? pass('Each tool has an origin, and each change was announced or approved.')
      : unknown(NO_TOOLS);
  },
};

const CONTEXT_RULES = ['context-over-trust', 'prompt-in-arguments', 'history-in-arguments', 'result-in-wrong-tool'];

export const lowTrustAllowListed: Check = {
  id: 'low-trust-allow-listed',
  title: 'Low-trust tools get allow-listed context',
  toolTab: 'policy',
  judge(facts) {
    const low = new Set(facts.tools.filter(({ policy }) => policy?.trust === 'low').map(({ name }) => name));
    const offenders = [
      ...toolsWith(
        facts,
        ({ name, policy }) => low.has(name) && !policy?.argumentFields && 'accepts any argument field',
      ),
      ...alertsOf(
        { ...facts, alerts: facts.alerts.filter(({ tool }) => low.has(tool)) },
        ...CONTEXT_RULES,
        'policy-violation',
      ),
    ];
    if (offenders.length > 0) return fail('A low-trust tool can get, or has got, more than it needs.', offenders);
    const unjudged = toolsWith(
      facts,
      ({ policy }) => (policy?.trust ?? 'unknown') === 'unknown' && 'has no trust level',
    );
    if (unjudged.length > 0) return unknown('It is not known which tools are low-trust.', unjudged);
    if (facts.tools.length === 0) return unknown(NO_TOOLS);
    return pass(low.size > 0 ? 'Each low-trust tool has a list of argument fields.' : 'No tool is low-trust.');
  },
};
