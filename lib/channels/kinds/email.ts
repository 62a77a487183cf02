import { once } from 'node:events';
import { connect } from 'node:net';
import { createTransport } from 'nodemailer';
import * as z from 'zod';
import { defineKind } from '@/lib/channels/define-kind';
import { guardedLookup } from '@/lib/channels/guarded-lookup';
import { detailsOf, headlineOf, linkOf } from '@/lib/channels/wording';

const address = z.email('Give an e-mail address, without a name.').max(254);

export const email = defineKind({
  id: 'email',
  title: 'E-mail',
  summary: 'Plain text, through your SMTP server.',
  settings: z.strictObject({
    to: z.array(address).min(1).max(50).meta({ title: 'To', description: 'One address a line.' }),
    from: address,
    host: z
      .string()
      .trim()
      .regex(/^[\w.:-]{1,253}$/, 'Give a host name or an address.')
      .meta({ title: 'SMTP host' }),
    port: z.int().min(1).max(65535).default(587),
    encryption: z
      .enum(['STARTTLS', 'TLS', 'none'])
      .default('STARTTLS')
      .meta({ title: 'Encryption', description: 'STARTTLS on port 587, TLS on 465.' }),
    user: z.string().max(500).optional().meta({ title: 'User name' }),
    password: z.string().max(500).optional().meta({ writeOnly: true, format: 'password' }),
  }),
  destination: ['host', 'port', 'encryption'],
  async send({ to, from, host, port, encryption, user, password }, message, signal) {
    const connection = connect({ host, port, signal, ...(await guardedLookup(host)) }).on('error', () => {});
    try {
      await once(connection, 'connect');
      const { rejected } = await createTransport({
        ...{ connection, host, port },
        secure: encryption === 'TLS',
        requireTLS: encryption === 'STARTTLS',
        ignoreTLS: encryption === 'none',
        auth: user ? { user, pass: password } : undefined,
      }).sendMail({
        from: { name: 'Headwater', address: from },
        to,
        subject: headlineOf(message),
        messageId: `<${message.id}@${from.split('@')[1]}>`,
        headers: { 'Auto-Submitted': 'auto-generated' },
        text: [message.alert.sentence, '', ...detailsOf(message), '', linkOf(message), ''].join('\n'),
      });
      return rejected.length > 0 ? `Accepted, but not for ${rejected.length} of ${to.length} recipients` : 'Accepted';
    } finally {
      connection.destroy();
    }
  },
});
