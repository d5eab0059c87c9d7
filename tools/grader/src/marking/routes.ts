// What the server answers, by method and path.

import { digest, realPath } from "@goldleaf/base";
import type * as z from "zod";
import { pageStyle, renderFeedback, studentView } from "#report";
import { unveiledEdit } from "./anonymous/unveil-edit.ts";
import { aliasOf, type Veil } from "./anonymous/veil.ts";
import { studentOf } from "./apply/entries.ts";
import { classView } from "./class-view.ts";
import { editSchema, Refusal } from "./edits.ts";
import type { MarkedClass } from "./marked-class.ts";
import { marksView } from "./marks-view.ts";
import { OpenTabs } from "./open-tabs.ts";
import codeStyle from "./page/code.css";
import dialogStyle from "./page/dialogs.css";
import style from "./page/marking.css";
import { newsFor, presenceSchema } from "./presence.ts";
import { saveEdit } from "./save-edit.ts";
import type { ClassView, MarksView } from "./views.ts";
import { fileView, workView } from "./work-view.ts";

export interface Site {
  marked: MarkedClass;
  /** The bundle of page/main.tsx. */
  script: string;
  /** Names are hidden from every page, whatever it asks for. */
  isAnonymous?: boolean;
  /** Publishes as the last time, and returns what the command would print. */
  publish(release: boolean): Promise<string>;
}

export interface Reply {
  status?: number;
  type: string;
  body: string;
}

export interface Request {
  query: URLSearchParams;
  body: unknown;
  veil: Veil;
}

const json = (value: unknown): Reply => ({ type: "application/json", body: JSON.stringify(value) });

function parsed<T>(schema: z.ZodType<T>, body: unknown): T {
  const { data, error } = schema.safeParse(body);
  if (error) throw new Refusal(error.issues[0]?.message);
  return data;
}

export function routesOf({ marked, script, publish, isAnonymous = false }: Site) {
  const tabs = new OpenTabs(marked.dir);
  let lastTick = 0;
  /** It follows the clock, so that it goes on rising after a restart. */
  function tick(): number {
    lastTick = Math.max(lastTick + 1, Date.now());
    return lastTick;
  }

  function wholeClass(veil: Veil): ClassView {
    const { revision } = marked;
    const { snapshot, problem } = marked.readOrLast();
    return {
      ...classView(snapshot, veil),
      tick: tick(),
      revision,
      problem: problem && veil.over().text(problem),
      hidesNames: isAnonymous ? "always" : veil.isAnonymous,
    };
  }
  function find(id: string | null) {
    const { snapshot } = marked.readOrLast();
    return { snapshot, result: studentOf(id ?? "", snapshot) };
  }
  function marksOf(id: string | null, veil: Veil): MarksView {
    const { snapshot, result } = find(id);
    return { ...marksView(id ?? "", result, snapshot, veil.over(result)), tick: tick() };
  }

  const routes: Record<string, (request: Request) => Reply | Promise<Reply>> = {
    "GET /": () => ({ type: "text/html", body: shell(digest(realPath(marked.dir))) }),
    "GET /page.js": () => ({ type: "text/javascript", body: script }),
    "GET /class": ({ veil }) => json(wholeClass(veil)),
    "GET /marks": ({ query, veil }) => json(marksOf(query.get("student"), veil)),

    "GET /work"({ query, veil }) {
      const { snapshot, result } = find(query.get("student"));
      return json(workView(result, snapshot, marked.store, veil));
    },
    "GET /file"({ query, veil }) {
      const { snapshot, result } = find(query.get("student"));
      const file = result.files?.find(
        ({ path }) => veil.over(result).text(path) === query.get("path"),
      );
      if (file === undefined) throw new Refusal("this student has no such file");
      return json(fileView(file, result, snapshot, marked.store, veil));
    },
    "GET /feedback"({ query, veil }) {
      const id = query.get("student") ?? "";
      const { snapshot, result } = find(id);
      const final = veil.over(result).result(snapshot.finalOf(result), aliasOf(id));
      return { type: "text/html", body: renderFeedback(studentView(final, query.has("release"))) };
    },

    "POST /news": async ({ body }) =>
      json({ ...(await newsFor(parsed(presenceSchema, body), marked, tabs)), isAnonymous }),

    async "POST /edit"({ body, veil }) {
      const edit = parsed(editSchema, body);
      await saveEdit(
        unveiledEdit(edit, marked.read(), () => marked.veil(true), marked.store),
        marked,
      );
      return json({
        view: wholeClass(veil),
        marks: "student" in edit ? marksOf(edit.student, veil) : undefined,
      });
    },
    async "POST /publish"({ query, veil }) {
      const summary = await publish(query.has("release"));
      return json(veil.isAnonymous ? "" : summary);
    },
  };
  return new Map(Object.entries(routes));
}

/** `folderId` tells this class's unsaved edits in the browser from another's. */
const shell = (folderId: string) => `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Marking</title><style>${pageStyle}${style}${codeStyle}${dialogStyle}</style></head>
<body data-folder="${folderId}"><noscript>The marking page needs JavaScript.</noscript><script src="page.js"></script></body></html>
`;
