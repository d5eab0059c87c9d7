// The setup file of the logic tests. It fails any test that tries to start a process.
import childProcess from "node:child_process";
import { syncBuiltinESMExports } from "node:module";
import { afterAll, afterEach } from "vitest";

const refusals = [];

function refuse(command) {
  const error = new Error(
    `A logic test tried to start ${command}. Use the stand-in machine, or move the test to test/system/.`,
  );
  refusals.push(error);
  throw error;
}

// Every asynchronous way to start a process goes through this one method.
childProcess.ChildProcess.prototype.spawn = ({ file }) => refuse(file);
for (const name of ["spawnSync", "execSync", "execFileSync"]) childProcess[name] = refuse;
syncBuiltinESMExports();

// The code under test may catch the error, so it is thrown again when the test or the file ends.
function failIfRefused() {
  const [first] = refusals.splice(0);
  if (first) throw first;
}
afterEach(failIfRefused);
afterAll(failIfRefused);
