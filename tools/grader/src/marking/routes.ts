// What the server answers, by method and path.

import { digest, realPath } from "@goldleaf/base";
import { pageStyle, renderFeedback, studentView } from "#report";
import { studentOf } from "./apply-edit.ts";
import { classView } from "./class-view.ts";
import { editSchema, Refusal } from "./edits.ts";
import type { MarkedClass } from "./marked-class.ts";
import { marksView } from "./marks-view.ts";
import style from "./page/marking.css";
import { saveEdit } from "./save-edit.ts";
import type { ClassView, MarksView } from "./views.ts";
import { fileView, workView } from "./work-view.ts";

export interface Site {
  marked: MarkedClass;
  /** The bundle of page/main.tsx. */
  script: string;
  /** Publishes as the last time, and returns what the command would print. */
  publish(release: boolean): Promise<string>;
}

export interface Reply {
  status?: number;
  type: string;
  body: string;
}

type Route = (query: URLSearchParams, body: unknown) => Reply | Promise<Reply>;

/** A tab that has not asked for this long no longer counts as having a student open. */
const presenceMs = 10_000;

const json = (value: unknown): Reply => ({ type: "application/json", body: JSON.stringify(value) });

export function routesOf({ marked, script, publish }: Site): Map<string, Route> {
  let tick = 0;
  const tabs = new Map<string, { student: string; at: number }>();

  function wholeClass(): ClassView {
    const { revision } = marked;
    const { snapshot, problem } = marked.readOrLast();
    return { ...classView(snapshot, marked.store.readOptions()), tick: ++tick, revision, problem };
  }
  function find(id: string | null) {
    const { snapshot } = marked.readOrLast();
    return { snapshot, result: studentOf(id ?? "", snapshot) };
  }
  function marksOf(id: string | null): MarksView {
    const { snapshot, result } = find(id);
    return { ...marksView(id ?? "", result, snapshot), tick: ++tick };
  }

  const routes: Record<string, Route> = {
    "GET /": () => ({ type: "text/html", body: shell(digest(realPath(marked.dir))) }),
    "GET /page.js": () => ({ type: "text/javascript", body: script }),
    "GET /class": () => json(wholeClass()),
    "GET /marks": (query) => json(marksOf(query.get("student"))),

    "GET /work"(query) {
      const { snapshot, result } = find(query.get("student"));
      return json(workView(result, snapshot, marked.store));
    },
    "GET /file"(query) {
      const { snapshot, result } = find(query.get("student"));
      const file = result.files?.find(({ path }) => path === query.get("path"));
      if (file === undefined) throw new Refusal("this student has no such file");
      return json(fileView(file, snapshot, marked.store));
    },
    "GET /feedback"(query) {
      const { snapshot, result } = find(query.get("student"));
      const view = studentView(snapshot.finalOf(result), query.has("release"));
      const alias = query.get("alias");
      const body = renderFeedback(alias ? { ...view, submission: alias, people: [] } : view);
      return { type: "text/html", body };
    },

    /** Each tab asks now and then whether anything has changed, and whom the other tabs have open. */
    "GET /news"(query) {
      const own = query.get("tab") ?? "";
      tabs.set(own, { student: query.get("student") ?? "", at: Date.now() });
      for (const [tab, { at }] of tabs) if (Date.now() - at > presenceMs) tabs.delete(tab);
      const openElsewhere = [...tabs]
        .filter(([tab]) => tab !== own)
        .map(([, { student }]) => student);
      return json({ revision: marked.revision, openElsewhere });
    },

    async "POST /edit"(_, body) {
      const { data: edit, error } = editSchema.safeParse(body);
      if (error) throw new Refusal(error.issues[0]?.message);
      await saveEdit(edit, marked);
      return json({
        view: wholeClass(),
        marks: "student" in edit ? marksOf(edit.student) : undefined,
      });
    },
    "POST /publish": async (query) => json(await publish(query.has("release"))),
  };
  return new Map(Object.entries(routes));
}

/** `folderId` tells this class's unsaved edits in the browser from another's. */
const shell = (folderId: string) => `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Marking</title><style>${pageStyle}${style}</style></head>
<body data-folder="${folderId}"><noscript>The marking page needs JavaScript.</noscript><script src="page.js"></script></body></html>
`;
