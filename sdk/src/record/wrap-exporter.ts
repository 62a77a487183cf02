import type { Runtime } from '../runtime';
import type { Scrubber } from './scrub-records';

interface ExportResult {
  /** 0 for success. */
  code: number;
  error?: Error;
}

/** An OpenTelemetry exporter of spans or of log records. */
export interface Exporter<Item> {
  export(items: Item[], done: (result: ExportResult) => void): void;
  shutdown(): Promise<void>;
  forceFlush?(): Promise<void>;
}

const FAILED = 1;

/** A batch that cannot be scrubbed is not sent, and no fault of the exporter reaches the caller. */
export function wrapExporter<Item>(
  exporter: Exporter<Item>,
  scrubber: () => Scrubber,
  report: Runtime['report'],
): Required<Exporter<Item>> {
  const attempt = async (work: () => unknown): Promise<void> => {
    try {
      await work();
    } catch (error) {
      report('The exporter failed', error);
    }
  };
  return {
    async export(items, done) {
      const finish = (result: ExportResult): void => {
        if (result.code === FAILED) report('Telemetry could not be exported', result.error);
        done(result);
      };
      try {
        const batch = scrubber();
        await exporter.export(
          items.map((item) => batch.record(item)),
          finish,
        );
      } catch (error) {
        finish({ code: FAILED, error: error as Error });
      }
    },
    shutdown: () => attempt(() => exporter.shutdown()),
    forceFlush: () => attempt(() => exporter.forceFlush?.()),
  };
}
