// What the service worker keeps, in one cache for each place that the site is served from.
//
// A file is kept under its hash, so releases share what has not changed and can never take each other's files.

export interface Release {
  id: string;
  /** The SHA-256 of each file but index.html, by its path. */
  files: Record<string, string>;
}

type Kind = "file" | "page" | "release" | "client";

export const HOME = new URL("./", location.href).href;

const open = (): Promise<Cache> => caches.open(`rddscope ${HOME}`);
const key = (kind: Kind, name: string): string => `${HOME}?${kind}=${name}`;

export async function get(kind: Kind, name: string): Promise<Response | undefined> {
  return (await open()).match(key(kind, name));
}

export async function put(kind: Kind, name: string, response: Response): Promise<void> {
  await (await open()).put(key(kind, name), response);
}

export async function names(kind: Kind): Promise<string[]> {
  const all = await (await open()).keys();
  return all.flatMap((request) => new URL(request.url).searchParams.getAll(kind));
}

export async function remove(kind: Kind, name: string): Promise<void> {
  await (await open()).delete(key(kind, name));
}

export async function release(id: string): Promise<Release | undefined> {
  return (await get("release", id))?.json() as Promise<Release> | undefined;
}

/** The bytes as a response of their own. They fail if the server has moved on to another release. */
export async function checked(response: Response, hash: string): Promise<Response> {
  const bytes = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") !== hash) {
    throw new TypeError(`${response.url} is not the file that this release has.`);
  }
  return new Response(bytes, { headers: response.headers });
}
