import { Refusal } from './refusal';

/** The bytes of one request, counted against what the collector may hold at once. */
export interface Ticket {
  add(bytes: number): void;
  release(): void;
}

export interface Admission {
  maxBodyBytes: number;
  admit(projectId: number): Ticket;
}

/** What any request costs, so that many tiny ones are bounded too. */
const REQUEST_OVERHEAD = 2 ** 16;
const MIN_CAPACITY = 128 * 2 ** 20;
/** One project cannot take everything. */
const PROJECT_SHARE = 0.75;

export function createAdmission(maxBodyBytes: number): Admission {
  const capacity = Math.max(2 * maxBodyBytes, MIN_CAPACITY);
  const byProject = new Map<number, number>();
  let total = 0;

  function admit(projectId: number): Ticket {
    let held = 0;
    function hold(bytes: number): void {
      const ofProject = (byProject.get(projectId) ?? 0) + bytes;
      if (bytes > 0 && (total + bytes > capacity || ofProject > capacity * PROJECT_SHARE)) {
        throw new Refusal('unavailable', 'The collector is busy. Send this again shortly.');
      }
      byProject.set(projectId, ofProject);
      total += bytes;
      held += bytes;
    }
    hold(REQUEST_OVERHEAD);
    return {
      add(bytes) {
        if (held - REQUEST_OVERHEAD + bytes > maxBodyBytes) throw tooLarge(maxBodyBytes);
        hold(bytes);
      },
      release: () => hold(-held),
    };
  }

  return { maxBodyBytes, admit };
}

export function tooLarge(maxBodyBytes: number): Refusal {
  return new Refusal('oversized', `A request may take ${maxBodyBytes / 2 ** 20} MiB, unpacked. Send smaller batches.`);
}
