// Prints the sum of the numbers on stdin.
import { readFileSync } from "node:fs";

const numbers = readFileSync(0, "utf8").split(/\s+/).filter(Boolean).map(Number);
if (numbers.some(Number.isNaN)) {
  console.error("The input must be numbers.");
  process.exit(1);
}
console.log(String(numbers.reduce((sum, number) => sum + number, 0)));
