import { join } from 'node:path';

/** This code runs bundled, from a folder just under the package's root. */
export const BUNDLE_FOLDER = import.meta.dirname;
export const PACKAGE_ROOT = join(BUNDLE_FOLDER, '..');
export const MIGRATION_FOLDER = join(PACKAGE_ROOT, 'prisma/migrations');
