import { remembered } from "./storage.ts";

export class RequestFailed extends Error {
  /** It is 0 if the server did not answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** It is the server that hides the names, so every request says whether it should. */
export const urlOf = (path: string, query: Record<string, string> = {}): string =>
  `${path}?${new URLSearchParams({ ...query, ...(remembered.hidesNames && { anonymous: "" }) })}`;

export async function request<T>(
  path: string,
  query?: Record<string, string>,
  body?: unknown,
): Promise<T> {
  const sending = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  let status = 0;
  let text = "";
  try {
    const response = await fetch(urlOf(path, query), sending);
    text = await response.text();
    status = response.status;
  } catch {
    text =
      "grade mark does not answer. If it has stopped, start it again, and this page will go on";
  }
  if (status === 403)
    text = "grade mark has a new address. Open the one that it printed, in this browser";
  if (status !== 200) throw new RequestFailed(status, text);
  return JSON.parse(text);
}
