// Who may talk to the server. It listens on loopback only, but any page in the marker's browser, and
// any other user of the machine, can reach that too.

import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { digest } from "@goldleaf/base";

/** Undefined if the request is admitted. The secret is the first part of every path. */
export function whyRefused(
  { headers, url = "" }: IncomingMessage,
  secret: string,
): string | undefined {
  // Any port will do, since an SSH tunnel may have another at its near end.
  if (!/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(headers.host ?? ""))
    return "This page is served only as 127.0.0.1 or localhost.";
  const site = headers["sec-fetch-site"] ?? "none";
  const { origin = `http://${headers.host}` } = headers;
  if ((site !== "none" && site !== "same-origin") || origin !== `http://${headers.host}`)
    return "Another site's page may not open this one. Paste the address into the browser's own bar.";
  const given = url.split(/[/?]/)[1] ?? "";
  return timingSafeEqual(Buffer.from(digest(given)), Buffer.from(digest(secret)))
    ? undefined
    : "This address lacks the secret. Open the one that `grade mark` has printed.";
}
