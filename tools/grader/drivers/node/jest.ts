// Jest's way of writing tests, on top of node:test. `expect` and the mocks are Jest's own.
import { register } from "node:module";
import * as nodeTest from "node:test";
import { format } from "node:util";
import { expect } from "expect";
import { fn, spyOn } from "jest-mock";

type Body = (...args: unknown[]) => unknown;
type Declare = (name: string, body: Body) => void;

/** A body that takes an argument ends by calling it. */
const awaited = (body: Body) => async () => {
  if (body.length === 0) await body();
  else
    await new Promise((resolve, reject) =>
      body((error: unknown) => (error ? reject(error) : resolve(0))),
    );
};

function withVariants(declare: Declare) {
  const each = (rows: unknown[]) => (title: string, body: Body) => {
    for (const row of rows) {
      const values = Array.isArray(row) ? row : [row];
      const named = title.replace(/\$(\w+)/g, (whole, key) =>
        format((row as Record<string, unknown>)?.[key] ?? whole),
      );
      const shown = values.slice(0, named.match(/%[sdifjop]/g)?.length ?? 0);
      declare(format(named.replaceAll("%p", "%o"), ...shown), () => body(...values));
    }
  };
  const skip = Object.assign(() => {}, { each: () => () => {} });
  return Object.assign((name: string, body: Body) => declare(name, body), {
    each,
    skip,
    todo: skip,
    only: declare,
  });
}

export const test = withVariants((name, body) => void nodeTest.test(name, awaited(body)));
export const describe = withVariants(
  (name, body) => void nodeTest.describe(name, () => void body()),
);
export const [it, xit, xtest, xdescribe] = [test, test.skip, test.skip, test.skip];
export const beforeAll = (body: Body) => nodeTest.before(awaited(body));
export const afterAll = (body: Body) => nodeTest.after(awaited(body));
export const beforeEach = (body: Body) => nodeTest.beforeEach(awaited(body));
export const afterEach = (body: Body) => nodeTest.afterEach(awaited(body));
export const jest = { fn, spyOn, setTimeout() {} };
export { expect };

/** Jest lets an import leave out a file's ending. */
const resolver = `export const resolve = (name, context, next) =>
  next(name, context).catch((error) => next(name + ".js", context).catch(() => Promise.reject(error)));`;

export function install(): void {
  const hooks = { beforeAll, afterAll, beforeEach, afterEach };
  Object.assign(globalThis, { test, it, xit, xtest, describe, xdescribe, expect, jest }, hooks);
  register(`data:text/javascript,${encodeURIComponent(resolver)}`);
}
