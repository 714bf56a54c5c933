// Run by scripts/offline.sh, under Node.js. It lists the built site's files with their hashes, names that release in
// index.html, and builds the service worker around the list.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";

import type { Release } from "./cache";
import { withPolicy } from "./policy";

const WORKER = "service-worker.js";
const MARK = /<meta name="release" content="\w*"/;

const site = process.env["TRUNK_STAGING_DIR"] ?? "dist";
const hash = (content: Buffer | string): string => createHash("sha256").update(content).digest("hex");
const index = path.join(site, "index.html");
const page = readFileSync(index, "utf8");
const marked = (id: string): string => withPolicy(page).replace(MARK, `<meta name="release" content="${id}"`);

// `trunk serve` adds a script that reloads the page. Such a page names no release, and so is never cached.
if (!page.includes("__TRUNK_ADDRESS__")) {
  const files: Release["files"] = {};
  for (const name of readdirSync(site, { recursive: true, encoding: "utf8" }).sort()) {
    const file = path.join(site, name);
    // Hosts often do not serve hidden files, and one that cannot be had would keep the rest from being cached.
    if (statSync(file).isFile() && name !== WORKER && file !== index && !path.basename(name).startsWith(".")) {
      files[name.split(path.sep).join("/")] = hash(readFileSync(file));
    }
  }
  const release: Release = { id: hash(marked("") + JSON.stringify(files)).slice(0, 16), files };
  writeFileSync(index, marked(release.id));
  buildSync({
    entryPoints: ["www/offline/worker.ts"],
    outfile: path.join(site, WORKER),
    define: { RELEASE: JSON.stringify(release) },
    bundle: true,
    minify: true,
    target: "es2022",
  });
}
