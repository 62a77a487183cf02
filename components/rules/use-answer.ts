import { useEffect, useState } from 'react';
import { askApi } from './call-api';

const TYPING_PAUSE_MS = 250;

interface Answered<Answer> {
  answer?: Answer;
  error?: string;
  /** The question has changed since. */
  stale: boolean;
}

/** Asks again whenever the question changes, and keeps the last answer meanwhile. With no question it does not ask. */
export function useAnswer<Answer>(url: string, question: object | undefined): Answered<Answer> {
  const [last, setLast] = useState<{ body?: string; answer?: Answer; error?: string }>({});
  const body = JSON.stringify(question);
  useEffect(() => {
    if (!body) return;
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const result = await askApi<Answer>(url, JSON.parse(body)).then(
        (answer) => ({ answer }),
        ({ message }: Error) => ({ error: message }),
      );
      if (isCurrent) setLast({ body, ...result });
    }, TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [url, body]);
  return body ? { ...last, stale: last.body !== body } : { stale: false };
}
