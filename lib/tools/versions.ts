import { definitionHash } from '@/lib/policy/definition-hash';
import type { Standing, StoredVersion, Version } from './types';

const ENDS_A_SENTENCE = /[.!?。！？]\s*$/;
const CUT_MARK = /(?:…|\.{3})?(?: ?[[(<]truncated[\])>])?$/i;
const MAX_CUT_MARK_LENGTH = 16;
/** No sender's limit on attributes is shorter. */
const MIN_CUT_LENGTH = 32;

const timeOf = (date: Date | null): number => date?.getTime() ?? Number.POSITIVE_INFINITY;
const appearance = ({ firstSeenAt, createdAt }: StoredVersion): number => (firstSeenAt ?? createdAt).getTime();
const byAppearance = (a: StoredVersion, b: StoredVersion): number =>
  appearance(a) - appearance(b) || (a.hash < b.hash ? -1 : 1);

/** A tool's own span gives its description but not its schema. */
const lacksSchema = ({ definition }: StoredVersion): boolean =>
  definition.parameters === undefined && !definition.clipped;

/** Only what came later can be a cut copy: the other way round, words were added, which is how a tool is poisoned. */
function isCutFrom(copy: StoredVersion, whole: StoredVersion): boolean {
  const { description } = copy.definition;
  const kept =
    description.slice(0, -MAX_CUT_MARK_LENGTH) + description.slice(-MAX_CUT_MARK_LENGTH).replace(CUT_MARK, '');
  return (
    kept.length >= MIN_CUT_LENGTH &&
    kept.length < whole.definition.description.length &&
    whole.definition.description.startsWith(kept) &&
    !ENDS_A_SENTENCE.test(kept.slice(-4)) &&
    (whole.review === 'approved' || whole.planned || byAppearance(whole, copy) < 0) &&
    (lacksSchema(copy) || definitionHash({ ...whole.definition, description }) === copy.hash)
  );
}

function isCopyOf(copy: StoredVersion, whole: StoredVersion): boolean {
  if (copy.definition.name !== whole.definition.name) return false;
  if (copy.definition.description !== whole.definition.description) return !copy.addedBy && isCutFrom(copy, whole);
  return lacksSchema(copy) && !lacksSchema(whole);
}

/** Where several schemas share the copy's description, it began as the oldest of them and goes on as the newest. */
function absorb(copy: Version, oldest: Version, newest: Version): void {
  oldest.copies.push(copy.hash, ...copy.copies);
  if (timeOf(copy.firstSeenAt) < timeOf(oldest.firstSeenAt))
    Object.assign(oldest, { firstSeenAt: copy.firstSeenAt, firstSighting: copy.firstSighting });
  if (Number(copy.lastSeenAt) > Number(newest.lastSeenAt))
    Object.assign(newest, { lastSeenAt: copy.lastSeenAt, lastSighting: copy.lastSighting });
  if (copy.createdAt < oldest.createdAt) oldest.createdAt = copy.createdAt;
  // A verdict on a cut text says nothing about the rest of it.
  if (!oldest.review && copy.definition.description === oldest.definition.description)
    Object.assign(oldest, { review: copy.review, reviewedBy: copy.reviewedBy, reviewedAt: copy.reviewedAt });
}

function withoutCopies(stored: StoredVersion[]): Version[] {
  const versions = new Set(
    stored
      .toSorted(byAppearance)
      .map((one): Version => ({ ...one, number: 0, standing: 'unseen', copies: [], outdatedAt: null })),
  );
  for (const copy of versions) {
    const wholes = [...versions].filter((whole) => whole !== copy && isCopyOf(copy, whole));
    const [oldest] = wholes;
    if (!oldest) continue;
    absorb(copy, oldest, wholes.findLast(({ firstSeenAt }) => firstSeenAt) ?? oldest);
    versions.delete(copy);
  }
  return [...versions].sort(byAppearance);
}

export const isSeenOutdated = ({ lastSeenAt, outdatedAt }: Version): boolean => Number(lastSeenAt) > timeOf(outdatedAt);

function standingOf(version: Version, isFirst: boolean): Standing {
  if (version.review) return version.review;
  if (version.planned) return 'announced';
  if (!version.firstSeenAt) return 'unseen';
  return isFirst && !isSeenOutdated(version) ? 'baseline' : 'changed';
}

/** One tool's versions, oldest first. It depends on the set alone, so the order in which spans arrive cannot matter. */
export function judgeVersions(stored: StoredVersion[]): Version[] {
  const versions = withoutCopies(stored);
  const approvedAt = Math.min(...versions.map((one) => timeOf(one.review === 'approved' ? one.reviewedAt : null)));
  // Approving a successor does not make an alarm of the version that it replaced, unless that one comes back.
  const first = versions.find(({ firstSeenAt }) => firstSeenAt);
  const baseline = first && first.createdAt.getTime() <= approvedAt ? first : undefined;
  if (baseline && !baseline.review && !baseline.planned && Number.isFinite(approvedAt))
    baseline.outdatedAt = new Date(approvedAt);
  return versions.map((version, index) => ({
    ...version,
    number: index + 1,
    standing: standingOf(version, version === baseline),
    outdatedAt: version.review === 'rejected' ? version.reviewedAt : version.outdatedAt,
  }));
}

export const isAccepted = ({ standing }: Version): boolean => ['baseline', 'approved', 'announced'].includes(standing);

/** What a version is judged against: the last accepted one before it, or else any accepted one, or its predecessor. */
export function referenceOf(version: Version, versions: Version[]): Version | undefined {
  const others = versions.filter((other) => other !== version);
  const earlier = others.filter(({ number }) => number < version.number);
  return earlier.findLast(isAccepted) ?? (isAccepted(version) ? undefined : others.find(isAccepted)) ?? earlier.at(-1);
}
