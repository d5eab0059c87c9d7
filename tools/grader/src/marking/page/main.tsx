// The marking page. It is bundled for the browser, so from outside this folder it may import only types,
// Preact and `#code-spans`.

import { render } from "preact";
import type { ClassView } from "../views.ts";
import { BugsDialog } from "./bugs-dialog.tsx";
import { Code } from "./code.tsx";
import { onKey } from "./keys.ts";
import { NameDialog } from "./name-dialog.tsx";
import { nextUnmarked } from "./next-unmarked.ts";
import { FeedbackDialog, HelpDialog } from "./other-dialogs.tsx";
import { PageState } from "./page-state.ts";
import type { Props } from "./parts.tsx";
import { PublishDialog } from "./publish-dialog.tsx";
import { QuestionsDialog } from "./questions-dialog.tsx";
import { request } from "./request.ts";
import { Side } from "./side.tsx";
import { newId } from "./storage.ts";
import { StudentsDialog } from "./students-dialog.tsx";
import { TeamDialog } from "./team-dialog.tsx";
import { TopBar } from "./top-bar.tsx";

const dialogs = {
  name: NameDialog,
  team: TeamDialog,
  students: StudentsDialog,
  bugs: BugsDialog,
  questions: QuestionsDialog,
  feedback: FeedbackDialog,
  publish: PublishDialog,
  help: HelpDialog,
};

function Page({ page }: Props) {
  const OpenDialog = page.dialog && dialogs[page.dialog];
  return (
    <>
      <TopBar page={page} />
      {page.open && (
        <main key={`${page.open.id} ${page.open.marks.handIn}`} aria-busy={page.isArriving}>
          <Code page={page} />
          <Side page={page} />
        </main>
      )}
      {OpenDialog && <OpenDialog page={page} />}
    </>
  );
}

async function start(): Promise<void> {
  const view = await request<ClassView>("class");
  const root = document.body.appendChild(
    Object.assign(document.createElement("div"), { id: "marking" }),
  );
  // Drawing can take the focus from a field, whose saving asks to draw again. That has to wait its turn.
  let isQueued = false;
  let afterDrawing = (): unknown => undefined;
  const page = new PageState(view, document.body.dataset.folder ?? "", () => {
    if (isQueued) return;
    isQueued = true;
    queueMicrotask(() => {
      isQueued = false;
      render(<Page page={page} />, root);
      afterDrawing();
    });
  });
  document.title = `Marking: ${view.title}`;
  document.addEventListener("keydown", (event) => onKey(page, event));
  addEventListener("beforeunload", (event) => {
    const { pending, refused } = page.outbox;
    if (
      pending.length + refused.length + page.putAside.size > 0 ||
      page.draft ||
      document.querySelector(".unsaved")
    )
      event.preventDefault();
  });
  // A name decides whose share the first student comes from, so it is asked for before anybody is shown.
  if (page.marker === "") {
    page.marker = `Marker ${newId().slice(0, 4)}`;
    page.set({ dialog: "name" });
    await new Promise<void>((resolve) => {
      afterDrawing = () => page.dialog === undefined && resolve();
    });
    page.set({ marker: page.marker });
  }
  const asked = view.students.find(({ id }) => id === location.hash.slice(1));
  page.go(async () => asked?.id ?? (await nextUnmarked(page)) ?? view.students[0]?.id);
}

start().catch((error) => document.body.append(`The page cannot start: ${error.message}.`));
