// Serves each test its own origin, and so its own storage.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { after, before } from 'node:test';

export const ROOT = path.resolve(import.meta.dirname, '../../../..');

const PACKAGES = path.resolve(import.meta.dirname, '../node_modules');
const MEDIA_TYPES = { '.css': 'text/css', '.js': 'text/javascript' };

let xtask, built;
// They stay open, so that no port is given out twice.
const servers = [];

before(async () => {
  const program = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/xtask');
  xtask = spawn(program, ['serve', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const [greeting] = await once(xtask.stdout, 'data');
  [built] = String(greeting).match(/http:[^ ]+\d/);
});

after(() => {
  xtask.kill();
  for (const server of servers) server.close().closeAllConnections();
});

/**
 * Serves `files`, npm's packages under /npm, and what `cargo xtask build` built. Every page first runs
 * the functions in `scripts`. Gives the origin, and the list of what its pages report to /error.
 */
export async function serve({ files, policy, scripts }) {
  const find = async (name) => {
    const type = MEDIA_TYPES[path.extname(name)] ?? 'text/html; charset=utf-8';
    if (name === '/init.js') return { type, body: scripts.map((script) => `(${script})();`).join('\n') };
    if (name in files) return { type, body: await files[name] };
    if (name.startsWith('/npm/')) return { type, body: await readFile(path.join(PACKAGES, name.slice('/npm/'.length))) };
    const response = await fetch(built + name);
    return { status: response.status, type: response.headers.get('content-type'), body: Buffer.from(await response.arrayBuffer()) };
  };
  const errors = [];
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url, built);
    if (pathname === '/error') errors.push(decodeURIComponent(search.slice(1)));
    const { status = 200, type, body } = await find(pathname).catch((error) => ({ status: 500, type: 'text/plain', body: String(error) }));
    response.writeHead(status, { 'content-type': type, ...(policy && { 'content-security-policy': policy }) });
    response.end(type.startsWith('text/html') ? String(body).replace('</title>', '$&<script src="/init.js"></script>') : body);
  });
  servers.push(server.listen(0, '127.0.0.1'));
  await once(server, 'listening');
  return { origin: `http://127.0.0.1:${server.address().port}`, errors };
}
