/** A failure that the user can mend. Its message is one clear sentence, shown without a stack. */
export class UserError extends Error {}
