import { toFailure } from '@/lib/access/api-route';
import { answerAuth } from '@/lib/access/auth-route';

async function handle(request: Request, { params }: { params: Promise<{ all: string[] }> }): Promise<Response> {
  const response = await answerAuth(request, (await params).all.join('/')).catch(toFailure);
  response.headers.set('cache-control', 'no-store');
  return response;
}

export { handle as GET, handle as POST };
