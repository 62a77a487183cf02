import * as z from 'zod';

// A backup is gzipped JSON Lines: the header, then for each table a marker and its rows, which are objects, then the end.

export const headerSchema = z.object({
  headwaterBackup: z.literal(1),
  version: z.string(),
  takenAt: z.string(),
  /** The rows fit the schema that these migrations make. */
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
  sequences: z.array(z.object({ name: z.string(), value: z.string() })),
});
export type Header = z.infer<typeof headerSchema>;

export const markerSchema = z.union([
  z.tuple([z.literal('table'), z.string(), z.array(z.string())]),
  z.tuple([z.literal('end'), z.int()]),
]);
export type Marker = z.infer<typeof markerSchema>;
