// The HTTP side of `grade mark`. No path of a request ever names a file on disk.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { isExpected, MiB, reasonOf } from "@goldleaf/base";
import { loadParsers } from "#similarity";
import { whyRefused } from "./admit.ts";
import { Conflict, Refusal } from "./edits.ts";
import { type Reply, routesOf, type Site } from "./routes.ts";

const maxBodyBytes = MiB;

const policy =
  "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'; frame-src 'self'; frame-ancestors 'self'; base-uri 'none'; form-action 'none'";

/** Resolves once it listens. `onBug` is told of an error that is Goldleaf's own fault. */
export async function serve(site: Site, port: number, onBug: (error: unknown) => void) {
  await loadParsers();
  const secret = randomBytes(16).toString("hex");
  const routes = routesOf(site);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<Reply> {
    const refusal = whyRefused(request, secret);
    if (refusal) return { status: 403, type: "text/plain", body: refusal };
    const { pathname, searchParams } = new URL(request.url ?? "", "http://localhost");
    if (pathname === `/${secret}`) {
      response.setHeader("Location", `/${secret}/`);
      return { status: 307, type: "text/plain", body: "" };
    }
    const route = routes.get(`${request.method} ${pathname.slice(secret.length + 1)}`);
    if (route === undefined)
      return { status: 404, type: "text/plain", body: "There is no such page." };
    try {
      return await route(
        searchParams,
        request.method === "POST" ? await bodyOf(request) : undefined,
      );
    } catch (error) {
      if (!(error instanceof Refusal) && !isExpected(error)) onBug(error);
      const status = error instanceof Conflict ? 409 : error instanceof Refusal ? 400 : 503;
      return { status, type: "text/plain", body: reasonOf(error) };
    }
  }

  const server = createServer(async (request, response) => {
    const { status = 200, type, body } = await answer(request, response);
    response.writeHead(status, {
      "Content-Type": `${type}; charset=utf-8`,
      "Content-Security-Policy": policy,
      "Cache-Control": "no-store",
      "Cross-Origin-Resource-Policy": "same-origin",
      "Referrer-Policy": "same-origin",
      "X-Content-Type-Options": "nosniff",
    });
    response.end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const { port: taken } = server.address() as AddressInfo;
  return {
    port: taken,
    address: `http://127.0.0.1:${taken}/${secret}/`,
    close(): Promise<unknown> {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      return closed;
    },
  };
}

async function bodyOf(request: IncomingMessage): Promise<unknown> {
  if (!(Number(request.headers["content-length"]) <= maxBodyBytes))
    throw new Refusal("a request must state its length, which is at most 1 MiB");
  return json(request).catch(() => {
    throw new Refusal("the request is not JSON");
  });
}
