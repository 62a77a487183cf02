/** Of one tool, from traffic. A review makes room, and imports and announcements do not count. */
export const MAX_UNREVIEWED_VERSIONS = 100;
/** Of one agent. Names that were only called are counted apart, so that invented ones cannot crowd out real tools. */
export const MAX_TOOLS = 2000;
export const MAX_PROJECT_VERSIONS = 100_000;
/** In characters of JSON. */
export const MAX_DEFINITION_LENGTH = 100_000;
