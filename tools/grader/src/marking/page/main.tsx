// The marking page. It is bundled for the browser, so it may import only types from outside this folder.

import { render } from "preact";
import type { ClassView } from "../views.ts";
import { BugsDialog } from "./bugs-dialog.tsx";
import { Code } from "./code.tsx";
import { Desk } from "./desk.ts";
import { onKey } from "./keys.ts";
import { FeedbackDialog, HelpDialog } from "./other-dialogs.tsx";
import { request } from "./outbox.ts";
import type { Props } from "./parts.tsx";
import { PublishDialog } from "./publish-dialog.tsx";
import { QuestionsDialog } from "./questions-dialog.tsx";
import { Side } from "./side.tsx";
import { StudentsDialog } from "./students-dialog.tsx";
import { TopBar } from "./top-bar.tsx";

const dialogs = {
  students: StudentsDialog,
  bugs: BugsDialog,
  questions: QuestionsDialog,
  feedback: FeedbackDialog,
  publish: PublishDialog,
  help: HelpDialog,
};

function Page({ desk }: Props) {
  const OpenDialog = desk.dialog && dialogs[desk.dialog];
  return (
    <>
      <TopBar desk={desk} />
      {desk.open && (
        <main key={`${desk.open.id} ${desk.open.marks.handIn}`}>
          <Code desk={desk} />
          <Side desk={desk} />
        </main>
      )}
      {OpenDialog && <OpenDialog desk={desk} />}
    </>
  );
}

async function start(): Promise<void> {
  const view = await request<ClassView>("class");
  const root = document.body.appendChild(
    Object.assign(document.createElement("div"), { id: "desk" }),
  );
  // Drawing can take the focus from a field, whose saving asks to draw again. That has to wait its turn.
  let isQueued = false;
  const desk = new Desk(view, document.body.dataset.folder ?? "", () => {
    if (isQueued) return;
    isQueued = true;
    queueMicrotask(() => {
      isQueued = false;
      render(<Page desk={desk} />, root);
    });
  });
  document.title = `Marking: ${view.title}`;
  document.addEventListener("keydown", (event) => onKey(desk, event));
  addEventListener("beforeunload", (event) => {
    const { pending, refused } = desk.outbox;
    if (pending.length + refused.length > 0 || desk.draft || document.querySelector(".unsaved"))
      event.preventDefault();
  });
  await desk.poll();
  const asked = view.students.find(({ id }) => id === location.hash.slice(1));
  desk.show((asked ?? desk.nextUnmarked ?? desk.students[0])?.id ?? "");
}

start().catch((error) => document.body.append(`The page cannot start: ${error.message}.`));
