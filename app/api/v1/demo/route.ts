import { receive } from '@/collector/receive';
import { apiRoute } from '@/lib/access/api-route';
import { loadDemo, loadedDemoSchema } from '@/lib/demo/load-demo';

export const POST = apiRoute(
  { summary: 'Load the demo project', needs: 'tune', answer: loadedDemoSchema },
  ({ access }) => loadDemo(access, receive),
);
