// Reads a count and that many whole numbers, and prints the largest.
const { readFileSync } = require("node:fs");

const [count, ...numbers] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
console.log(Math.max(...numbers.slice(0, count)));
