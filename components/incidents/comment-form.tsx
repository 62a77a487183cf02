'use client';

import type { ReactNode } from 'react';
import { useIncident } from './incident-context';
import { TextForm } from './text-form';

export function CommentForm(): ReactNode {
  const { change, canTriage } = useIncident();
  if (!canTriage) return null;
  return (
    <div className="mt-4">
      <TextForm
        multiline
        label="Comment"
        placeholder="Write a comment. Sensitive values in it are masked."
        maxLength={5000}
        actions={{ Comment: (text) => change('POST', '/comments', { text }) }}
      />
    </div>
  );
}
