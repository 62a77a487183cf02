import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ROLES } from '@/components/access/roles';
import { ConfirmButton } from '@/components/settings/confirm-button';
import { Invite } from '@/components/settings/invite';
import { ListRow } from '@/components/settings/list-row';
import { RoleSelect } from '@/components/settings/role-select';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Properties } from '@/components/ui/page';
import { Time } from '@/components/ui/time';
import { listInvitations } from '@/lib/access/invitations';
import { listMembers } from '@/lib/access/members';
import { requireAccess } from '@/lib/access/page-access';
import type { PageProps } from '@/lib/views/paths';
import { changeRoleAction, inviteAction, removeMemberAction, revokeInvitationAction } from './actions';

export const metadata: Metadata = { title: 'Members' };

export default async function MembersPage({ params }: PageProps): Promise<ReactNode> {
  const { project } = await params;
  const access = await requireAccess(project, 'administer');
  const [members, invitations] = await Promise.all([listMembers(access), listInvitations(access)]);
  return (
    <>
      <Card
        flush
        title="Members"
        description="People join by invitation only."
        action={<Invite invite={inviteAction.bind(null, project)} />}
      >
        <ul>
          {members.map(({ id, name, email, role, twoFactor, hasPassword }) => (
            <ListRow key={id} title={`${name || email}${id === access.actor.id ? ' (you)' : ''}`} note={email}>
              <Badge tone={twoFactor ? 'good' : 'muted'} className="max-sm:hidden">
                {twoFactor ? 'Two-factor' : hasPassword ? 'Password only' : 'Single sign-on'}
              </Badge>
              <RoleSelect member={{ id, email, role }} change={changeRoleAction.bind(null, project)} />
              <ConfirmButton
                verb="Remove"
                noun="member"
                name={email}
                id={id}
                consequence="They lose this project at once, and their open invitations end. Keys that they created go on working until you revoke them."
                action={removeMemberAction.bind(null, project)}
                success="Member removed"
              />
            </ListRow>
          ))}
        </ul>
      </Card>
      {invitations.length > 0 && (
        <Card flush title="Open invitations" description="To replace a lost link, invite the same address again.">
          <ul>
            {invitations.map(({ id, email, role, invitedBy, expiresAt }) => (
              <ListRow key={id} title={email} note={`${ROLES[role].label}, invited by ${invitedBy}`}>
                <span className="text-muted text-xs max-sm:hidden">
                  Expires <Time value={expiresAt} format="day" />
                </span>
                <ConfirmButton
                  verb="Revoke"
                  noun="invitation"
                  name={email}
                  id={id}
                  consequence="The link stops working."
                  action={revokeInvitationAction.bind(null, project)}
                  success="Invitation revoked"
                />
              </ListRow>
            ))}
          </ul>
        </Card>
      )}
      <Card title="Roles">
        <Properties entries={Object.fromEntries(Object.values(ROLES).map(({ label, hint }) => [label, hint]))} />
      </Card>
    </>
  );
}
