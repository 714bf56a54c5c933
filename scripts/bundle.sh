#!/bin/sh
# Bundles the editor, the worker's loader, the styles and the fonts into www/generated. Trunk runs this first.
set -eu
cd "$(dirname "$0")/.."

[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts
node_modules/.bin/esbuild editor=www/editor/editor.ts worker-loader=www/worker-loader.ts page=www/styles/page.css \
    --bundle --minify --target=es2022 --outdir=www/generated --log-level=warning \
    --loader:.woff2=file --asset-names='fonts/[name]'
