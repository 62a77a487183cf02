import type { ReactNode } from 'react';
import type { Access } from '@/lib/access/access';

/** The cards that other features add to an agent's page. Each is a server component that fetches its own data. */
const CHARTS: ((props: { access: Access; agent: string }) => ReactNode | Promise<ReactNode>)[] = [];

export function AgentCharts(props: { access: Access; agent: string }): ReactNode {
  return CHARTS.map((Chart) => <Chart key={Chart.name} {...props} />);
}
