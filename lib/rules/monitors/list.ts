import { argumentShapeShift } from './argument-shape-shift';
import { argumentSizeSpike } from './argument-size-spike';
import type { ToolMonitor } from './define-monitor';
import { newDestination } from './new-destination';
import { privilegedCallRate } from './privileged-call-rate';
import { telemetrySilent } from './telemetry-silent';
import { toolAnomalyRate } from './tool-anomaly-rate';

export const toolMonitors: ToolMonitor[] = [
  argumentSizeSpike,
  argumentShapeShift,
  privilegedCallRate,
  newDestination,
  toolAnomalyRate,
];

export const monitors = [...toolMonitors, telemetrySilent];
