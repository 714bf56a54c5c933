#!/bin/sh
# Gives the built site in $TRUNK_STAGING_DIR its release id, security policy and service worker. Trunk runs this last.
set -eu
cd "$(dirname "$0")/.."

node_modules/.bin/esbuild www/offline/release.ts --bundle --packages=external --format=esm --log-level=warning |
    node --input-type=module
