import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Providers } from '@/components/ui/providers';
import { readPreferences } from '@/lib/views/preferences';
import './globals.css';

export const metadata: Metadata = {
  title: { default: 'Headwater', template: '%s · Headwater' },
  robots: { index: false },
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { theme, zone } = await readPreferences();
  return (
    <html lang="en" data-theme={theme}>
      <body>
        <Providers zone={zone}>{children}</Providers>
      </body>
    </html>
  );
}
