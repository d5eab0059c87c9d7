// The HTTP side of `grade mark`. No path of a request ever names a file on disk.

import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { isExpected, MiB, reasonOf } from "@goldleaf/base";
import { loadParsers } from "#similarity";
import { whyRefused } from "./admit.ts";
import type { Veil } from "./anonymous/veil.ts";
import { Conflict, Refusal } from "./edits.ts";
import { type Reply, routesOf, type Site } from "./routes.ts";

const maxBodyBytes = MiB;

const policy =
  "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'; img-src data:; frame-src 'self'; frame-ancestors 'self'; base-uri 'none'; form-action 'none'";

/** Resolves once it listens. `onBug` is told of an error that is Goldleaf's own fault. */
export async function serve(
  site: Site,
  { port, secret }: { port: number; secret: string },
  onBug: (error: unknown) => void,
) {
  await loadParsers();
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
    const isAnonymous = site.isAnonymous === true || searchParams.has("anonymous");
    let veil: Veil | undefined;
    let body: unknown;
    try {
      body = request.method === "POST" ? await bodyOf(request) : undefined;
      veil = site.marked.veil(isAnonymous);
      return await route({ query: searchParams, body, veil });
    } catch (error) {
      if (!(error instanceof Refusal) && !isExpected(error)) onBug(error);
      const status = error instanceof Conflict ? 409 : error instanceof Refusal ? 400 : 503;
      const about = site.marked.studentIn(body);
      const reason = veil ? veil.over(about).text(reasonOf(error)) : reasonOf(error);
      return { status, type: "text/plain", body: reason };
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
