import { expect, test } from "vitest";
import { folder, graded, shout } from "../helpers.ts";

test.each([
  ["#!/bin/sh\r\ntr a-z A-Z\r\n", 10, undefined],
  ["\uFEFF#!/usr/bin/env sh\r\ntr a-z A-Z\r\n", 10, undefined],
  ["#!/opt/nowhere/sh\ntr a-z A-Z\n", 0, "`#!/opt/nowhere/sh`, names a program"],
  ["tr a-z A-Z\n", 0, "does not begin with a `#!` line"],
])("check takes the single file %j", async (script, score, why) => {
  const cwd = folder({ ...shout({ submission: { run: "./main.sh" } }), "ann_main.sh": script });
  expect(await graded(cwd, ["check", "hw", "ann_main.sh"])).toMatchObject({
    submission: "ann_main",
    score,
    attention: why ? [expect.stringContaining(why)] : [],
  });
});
