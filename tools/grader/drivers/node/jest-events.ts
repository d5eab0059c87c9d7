// Writes Goldleaf's events from those of jest-circus, and has it skip the tests that are not wanted.
import { emit, emitStart, idOf, idOfTest, isWanted, keyOf } from "./events.ts";
import { failureOf } from "./failure.ts";

/** A test or a describe block. */
interface Node {
  name: string;
  parent?: Node;
  children?: Node[];
  mode?: string;
  concurrent?: boolean;
  errors?: unknown[];
}

interface CircusEvent {
  name: string;
  test?: Node;
  hook?: { type: string; parent: Node };
  error?: unknown;
}

interface CircusState {
  rootDescribeBlock: Node;
  describeRetryOptions?: WeakSet<Node>;
}

export type CircusHandler = (event: CircusEvent, state: CircusState) => Promise<void> | undefined;

const lineageOf = (node: Node): Node[] => (node.parent ? [...lineageOf(node.parent), node] : []);

export function circusReporter(file: string, globals: object) {
  const wanted = new Map<Node, { id: string[]; place: string }>();
  const open = new Set<Node>();
  const ranIds = new Set<string>();
  const skipped: Node[] = [];
  /** Jest rewrites some errors before the test ends, and they then lose their stack. */
  const firstErrors = new Map<Node, unknown>();
  let isLoading = true;

  const fullNameOf = (node: Node) =>
    lineageOf(node)
      .map(({ name }) => name)
      .join(" > ");
  const idOfBlock = (block: Node) => (block.parent ? idOf(file, fullNameOf(block)) : [file]);

  /** Returns whether the node holds a wanted test. A block that holds none must not run its hooks. */
  function select(node: Node, place: number[]): boolean {
    const test = { id: idOfTest(file, fullNameOf(node)), place: place.join(".") };
    const inner = node.children?.map((child, at) => select(child, [...place, at]));
    const isKept = inner ? inner.includes(true) : isWanted(test);
    if (isKept) wanted.set(node, test);
    else node.mode = "skip";
    // If tests ran at the same time, nothing would tell which of them hangs.
    node.concurrent = false;
    return isKept;
  }

  function endTest(test: Node) {
    const [error] = test.errors ?? [];
    // Jest keeps a thrown value together with an error that marks where its test or hook was declared.
    const thrown = firstErrors.get(test) ?? (Array.isArray(error) ? (error[0] ?? error[1]) : error);
    const failure = test.errors?.length ? failureOf(thrown) : undefined;
    emit({ event: "end", id: wanted.get(test)?.id, failure });
    open.delete(test);
  }

  function endLoading() {
    if (isLoading) emit({ event: "end", id: [file] });
    isLoading = false;
  }

  function onTest({ name, error }: CircusEvent, test: Node, state: CircusState) {
    const about = wanted.get(test);
    if (about === undefined) return;
    if (name === "test_skip" || name === "test_todo") skipped.push(test);
    if (name === "test_started") {
      if (!open.has(test)) emitStart(about, test.name);
      open.add(test);
      ranIds.add(keyOf(about.id));
      firstErrors.delete(test);
    }
    if (name.endsWith("_failure") && !firstErrors.has(test)) firstErrors.set(test, error);
    const mayBeRetried = () =>
      Reflect.get(globals, Symbol.for("RETRY_TIMES")) > 0 ||
      lineageOf(test).some((block) => state.describeRetryOptions?.has(block));
    if (name === "test_done" && !(test.errors?.length && mayBeRetried())) endTest(test);
  }

  /** A hang or an exit in `beforeAll` or `afterAll` belongs to the block's tests alone. */
  function onBlockHook({ name, hook, error }: CircusEvent, block: Node) {
    const id = idOfBlock(block);
    // Jest itself fails each test after a `beforeAll` that fails.
    const failure =
      name === "hook_failure" && hook?.type === "afterAll" ? failureOf(error) : undefined;
    emit(name === "hook_start" ? { event: "start", id } : { event: "end", id, failure });
  }

  function finish() {
    for (const test of open) endTest(test);
    for (const test of skipped) {
      const about = wanted.get(test) as { id: string[]; place: string };
      // The skip must not undo the result of another test with the same name.
      const hasTwin = ranIds.has(keyOf(about.id));
      const id = hasTwin ? [...about.id.slice(0, -1), `${test.name} (skipped)`] : about.id;
      emitStart({ ...about, id }, test.name);
      emit({ event: "end", id, isSkipped: true });
    }
  }

  function handle(event: CircusEvent, state: CircusState): undefined {
    const { name, test, hook } = event;
    if (name === "run_start") {
      endLoading();
      select(state.rootDescribeBlock, []);
    } else if (name === "run_finish") finish();
    else if (test) onTest(event, test, state);
    else if (hook?.type.endsWith("All")) onBlockHook(event, hook.parent);
  }

  return { handle, endLoading };
}
