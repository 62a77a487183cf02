#!/usr/bin/env bash
# Installs the packed tarball in an empty folder, and runs the main job's browser test against that copy.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
chmod 755 "$folder"

npm pack --silent --pack-destination "$folder"
npm install --prefix "$folder" --no-audit --no-fund --prefer-offline --loglevel=error "$folder"/headwater-*.tgz
HEADWATER_BIN="$folder/node_modules/.bin/headwater" npx --no vitest run test/browser/main-job.test.ts
