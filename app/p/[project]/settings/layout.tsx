import type { ReactNode } from 'react';
import { NavLink } from '@/components/shell/nav-link';
import { allowed, SETTINGS_SCREENS } from '@/components/shell/screens';
import { PageBody, PageHeader } from '@/components/ui/page';
import { requireAccess } from '@/lib/access/page-access';
import type { PageProps } from '@/lib/views/paths';

export default async function SettingsLayout({
  params,
  children,
}: Pick<PageProps, 'params'> & { children: ReactNode }): Promise<ReactNode> {
  const { permissions } = await requireAccess((await params).project, 'read-names');
  return (
    <>
      <PageHeader title="Settings" />
      <div className="flex min-h-0 flex-1 max-lg:flex-col">
        <nav
          aria-label="Settings"
          className="flex shrink-0 gap-px overflow-auto px-4 py-2 max-lg:border-b lg:w-48 lg:flex-col lg:border-r lg:p-4"
        >
          {allowed(SETTINGS_SCREENS, permissions).map((screen) => (
            <NavLink key={screen.path} screen={screen}>
              {screen.label}
            </NavLink>
          ))}
        </nav>
        <PageBody narrow>{children}</PageBody>
      </div>
    </>
  );
}
