process.env.NEXT_TELEMETRY_DISABLED = '1';

// JavaScript, because the server reads this at each start and would load a compiler for TypeScript.
/** @type {import('next').NextConfig} */
const config = {
  distDir: process.env.HEADWATER_BUILD_DIR ?? '.next',
  // Turbopack links external packages through symlinks, which `npm pack` drops.
  transpilePackages: ['pg', '@prisma/client'],
  // `tsc` checks types on its own. The file of Next's own keeps a build from rewriting tsconfig.json.
  typescript: { ignoreBuildErrors: true, tsconfigPath: 'tsconfig.next.json' },
  // Browsers ask for this before a streamed page has named its icon.
  rewrites: async () => [{ source: '/favicon.ico', destination: '/icon.svg' }],
  // A streamed title can arrive after its page, which blanks the tab on a refresh. Ours are constants: no wait.
  htmlLimitedBots: /.*/,
  images: { unoptimized: true },
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  // A process that mostly ingests need not load every route at the start.
  experimental: { agentUpgrade: false, preloadEntriesOnStart: false, turbopackSourceMaps: false },
};

export default config;
