import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, normalize } from 'node:path';

const TYPES: Record<string, string | undefined> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

export interface Server {
  /** The address of the folder. */
  url: string;
  /** The size of each file that was sent, by its path in the folder. */
  sent: Map<string, number>;
  close(): void;
}

/** Serves a folder to this machine as the plainest host would: under a sub-path, and with no compression. */
export async function serve(folder: string): Promise<Server> {
  const prefix = '/some/sub-path/';
  const sent = new Map<string, number>();
  // However slow the browser is, no connection is closed under it.
  const patience = { headersTimeout: 0, requestTimeout: 0, keepAliveTimeout: 0 };
  const server = createServer(patience, (request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://localhost');
    const path = pathname.startsWith(prefix) ? pathname.slice(prefix.length) || 'index.html' : '.';
    readFile(join(folder, normalize(`/${decodeURIComponent(path)}`))).then(
      (bytes) => {
        sent.set(path, bytes.length);
        response
          .writeHead(200, { 'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream' })
          .end(bytes);
      },
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.unref().listen(0, '127.0.0.1', resolve));
  const close = () => server.close().closeAllConnections();
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`,
    sent,
    close,
  };
}
