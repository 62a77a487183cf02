import {
  type Attributes,
  context,
  INVALID_SPAN_CONTEXT,
  type Span,
  SpanStatusCode,
  type Tracer,
  trace,
} from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { AlwaysOnSampler, BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { type Runtime, trials } from '../runtime';
import type { Options } from '../types';
import type { Scrubber } from './scrub-records';
import { wrapExporter } from './wrap-exporter';

const BATCHING = {
  scheduledDelayMillis: 1000,
  maxQueueSize: 16_384,
  maxExportBatchSize: 256,
  exportTimeoutMillis: 10_000,
};
const TICK_MS = 0.002;

function ownProvider(options: Options, scrubber: () => Scrubber, report: Runtime['report']): TracerProvider {
  const { agent, environment, url, ingestKey } = options;
  const headers = { authorization: `Bearer ${ingestKey}` };
  const exporter = options.exporter ?? (ingestKey && new OTLPTraceExporter({ url: `${url}/v1/traces`, headers }));
  if (!exporter) report('Nothing is recorded', 'Set ingestKey or HEADWATER_INGEST_KEY.');
  return new TracerProvider({
    resource: resourceFromAttributes({ 'service.name': agent, 'deployment.environment.name': environment }),
    // An audit trail with samples missing proves nothing, and half a value would not be found to be replaced.
    sampler: new AlwaysOnSampler(),
    spanLimits: { attributeValueLengthLimit: Infinity },
    spanProcessors: exporter
      ? [new BatchSpanProcessor({ ...BATCHING, exporter: wrapExporter(exporter, scrubber, report) })]
      : [],
  });
}

/** Writes the SDK's spans. It registers nothing globally, and no fault in recording reaches the agent. */
export class Recorder {
  private readonly provider?: TracerProvider;
  private readonly tracer: Tracer;
  private lastTime = 0;

  constructor(
    options: Options,
    private readonly scrubber: () => Scrubber,
    private readonly report: Runtime['report'],
  ) {
    if (!options.tracerProvider) this.provider = ownProvider(options, scrubber, report);
    this.tracer = (options.tracerProvider ?? (this.provider as TracerProvider)).getTracer('headwater-sdk');
  }

  /** Never the same twice, since the server orders steps by time. */
  now(): number {
    const clock = Date.now();
    this.lastTime = clock > this.lastTime || this.lastTime - clock > 1000 ? clock : this.lastTime + TICK_MS;
    return this.lastTime;
  }

  /** Below the active span, where another library has one within `parent`'s trace. */
  start(name: string, parent?: Span, startTime = this.now()): Span {
    const unrecorded = trace.wrapSpanContext(INVALID_SPAN_CONTEXT);
    if (trials.getStore()) return unrecorded;
    const active = context.active();
    const isWithin = !parent || trace.getSpanContext(active)?.traceId === parent.spanContext().traceId;
    try {
      return this.tracer.startSpan(name, { startTime }, isWithin ? active : trace.setSpan(active, parent));
    } catch (error) {
      this.report('A span could not be started', error);
      return unrecorded;
    }
  }

  /** `attributes['error.type']` marks a failure. */
  end(span: Span, attributes: Attributes, time = this.now()): void {
    try {
      // Someone else's provider may have exporters that are not wrapped.
      span.setAttributes(this.provider ? attributes : this.scrubber().value(attributes, span.spanContext().traceId));
      if (attributes['error.type']) span.setStatus({ code: SpanStatusCode.ERROR });
      span.end(time);
    } catch (error) {
      this.report('A span could not be recorded', error);
    }
  }

  /** Other libraries' spans that start in `work` become children of the span. */
  within<Result>(span: Span, work: () => Result): Result {
    return span.isRecording() ? context.with(trace.setSpan(context.active(), span), work) : work();
  }

  async flush(): Promise<void> {
    await this.provider?.forceFlush().catch((error) => this.report('Not every span was sent', error));
  }

  async shutdown(): Promise<void> {
    await this.provider?.shutdown().catch((error) => this.report('Not every span was sent', error));
  }
}
