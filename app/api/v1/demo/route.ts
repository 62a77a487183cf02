import { receive } from '@/collector/receive';
import { apiRoute } from '@/lib/access/api-route';
import { loadDemo } from '@/lib/demo/load-demo';

export const POST = apiRoute('tune', ({ access }) => loadDemo(access, receive));
