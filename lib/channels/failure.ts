/** Its message is shown in the delivery log, so it never quotes an address or a receiver's answer. */
export class DeliveryFailure extends Error {
  constructor(
    message: string,
    readonly retry: { never?: boolean; afterMs?: number } = {},
  ) {
    super(message);
  }
}

const EXPLANATIONS: Record<string, string> = {
  ABORT_ERR: 'No answer in time',
  ETIMEDOUT: 'No answer in time',
  ECONNREFUSED: 'The connection was refused',
  ECONNRESET: 'The connection was cut',
  ENOTFOUND: 'The host name is not known',
  EAUTH: 'The user name or password was refused',
  ETLS: 'No encrypted connection could be made',
  EENVELOPE: 'The sender or a recipient was refused',
};

export function toFailure(error: unknown): DeliveryFailure {
  if (error instanceof DeliveryFailure) return error;
  const { code, responseCode } = error as { code?: unknown; responseCode?: number };
  const explanation =
    EXPLANATIONS[String(code)] ?? `The connection failed${typeof code === 'string' ? ` (${code})` : ''}`;
  if (!responseCode) return new DeliveryFailure(explanation);
  // A password can be mended while the message waits. SMTP's other 5xx answers are final.
  return new DeliveryFailure(`${explanation} (SMTP ${responseCode})`, {
    never: responseCode >= 500 && code !== 'EAUTH',
  });
}
