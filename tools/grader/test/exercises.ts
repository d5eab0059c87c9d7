// Six small exercises, one for each of six shapes of input, as programs for the stand-in machine.
//
// `isLegal` is the exercise's own rule, which the grader is never told. Each bug is one replacement
// in the solution, and passes all the cases.

export const exercises = {
  "a count and its list": {
    // Given 1 to 20 temperatures from -50 to 50: the range, the longest rise, and the commonest.
    cases: [
      "5\n3 8 12 7 7\n",
      "4\n-5 10 10 2\n",
      "8\n20 -3 4 4 9 15 31 -12\n",
      "3\n6 6 1\n",
      "12\n1 2 3 2 18 -7 2 40 33 5 9 0\n",
    ],
    isLegal: `const [n, ...xs] = stdin.trim().split(/\\s+/).map(Number);
      return n >= 1 && n <= 20 && xs.length === n && xs.every((x) => Math.abs(x) <= 50);`,
    solution: `const xs = stdin.trim().split(/\\s+/).map(Number).slice(1);
      let high = xs[0], low = xs[0], run = 1, best = 1;
      for (let i = 1; i < xs.length; i++) {
        high = Math.max(high, xs[i]); low = Math.min(low, xs[i]);
        run = xs[i] > xs[i - 1] ? run + 1 : 1;
        best = Math.max(best, run);
      }
      const times = (x) => xs.filter((y) => y === x).length;
      const mode = xs.reduce((a, b) => (times(b) > times(a) ? b : a));
      const mean = Math.trunc(xs.reduce((a, b) => a + b) / xs.length);
      return [high, low, best, mode, mean].join(" ") + "\\n";`,
    bugs: {
      "the maximum starts at 0": ["high = xs[0]", "high = 0"],
      "the last of two modes wins": ["times(b) > times(a)", "times(b) >= times(a)"],
      "a negative mean rounds down": ["Math.trunc", "Math.floor"],
      "one number has no rise": ["best = 1", "best = 0"],
      "the last rise is not counted": [
        "best = Math.max(best, run)",
        "if (i + 1 < xs.length || i < 3) best = Math.max(best, run)",
      ],
      "the array holds 16": [".slice(1)", ".slice(1, 17)"],
    },
  },

  "a grid with its sizes": {
    // Given a field of mines, 1 to 10 on a side: each free cell's number of neighbouring mines.
    cases: [
      "3 3\n...\n.*.\n...\n",
      "4 5\n.....\n.*...\n...*.\n.....\n",
      "3 6\n......\n.**...\n......\n",
      "5 7\n.......\n.*...*.\n..*....\n....*..\n.......\n",
    ],
    isLegal: `const [first, ...rows] = stdin.trimEnd().split("\\n");
      const [h, w] = first.split(" ").map(Number);
      return h >= 1 && w >= 1 && h <= 10 && w <= 10 && rows.length === h &&
        rows.every((row) => row.length === w && /^[.*]+$/.test(row));`,
    solution: `const [first, ...rows] = stdin.trimEnd().split("\\n");
      const [h, w] = first.split(" ").map(Number);
      const mine = (r, c) => r >= 0 && r < h && c >= 0 && c < w && rows[r][c] === "*";
      let out = "";
      for (let r = 0; r < h; r++) {
        for (let c = 0; c < w; c++) {
          let n = 0;
          for (const dr of [-1, 0, 1]) for (const dc of [-1, 0, 1]) n += mine(r + dr, c + dc);
          out += mine(r, c) ? "*" : n;
        }
        out += "\\n";
      }
      return out;`,
    bugs: {
      "the top row is skipped": ["r >= 0", "r > 0"],
      "the last column is skipped": ["c < w &&", "c < w - 1 &&"],
      "rows wrap around": [
        'c >= 0 && c < w && rows[r][c] === "*"',
        'rows.join("")[r * w + c] === "*"',
      ],
      "a tall field is cut square": ["r = 0; r < h", "r = 0; r < Math.min(h, w)"],
      "eight mines are seven": ['"*" : n', '"*" : Math.min(n, 7)'],
      "one row prints nothing": ["return out", 'return h === 1 ? "" : out'],
    },
  },

  "a script of commands": {
    // A set of numbers from 0 to 99, driven by add, remove, has, min and list.
    cases: [
      "add 5\nadd 3\nhas 5\nlist\n",
      "add 40\nadd 72\nadd 15\nremove 72\nhas 72\nmin\nlist\n",
      "add 8\nhas 9\nadd 2\nmin\n",
      "add 61\nadd 20\nadd 33\nadd 90\nremove 33\nlist\nhas 20\nadd 47\nremove 90\nmin\nlist\n",
    ],
    isLegal: "return /^(((add|remove|has) \\d\\d?|min|list)\\n)+$/.test(stdin);",
    solution: `let items = [], out = "";
      for (const line of stdin.trim().split("\\n")) {
        const [verb, text] = line.split(" "), x = Number(text), at = items.indexOf(x);
        if (verb === "add" && at === -1) items = [...items, x].sort((a, b) => a - b);
        if (verb === "remove" && at !== -1) items.splice(at, 1);
        if (verb === "has") out += (at !== -1 ? "yes" : "no") + "\\n";
        if (verb === "min") out += (items[0] ?? "none") + "\\n";
        if (verb === "list") out += "[" + items.join(" ") + "]\\n";
      }
      return out;`,
    bugs: {
      "a number is added twice": ['"add" && at === -1', '"add"'],
      "removing an absent number takes the last": ['"remove" && at !== -1', '"remove"'],
      "the least cannot be removed": ['"remove" && at !== -1', '"remove" && at > 0'],
      "numbers sort as text": ["sort((a, b) => a - b)", "sort()"],
      "an empty set has a minimum": ['?? "none"', "?? 0"],
      "an empty set prints no brackets": ['verb === "list"', 'verb === "list" && items.length'],
    },
  },

  "a menu with a last quit": {
    // A bank account: 1 deposits and 2 withdraws an amount from 1 to 999, 3 shows, and 4 quits.
    cases: [
      "1\n100\n3\n4\n",
      "1\n250\n2\n40\n3\n4\n",
      "1\n30\n2\n75\n1\n600\n2\n120\n3\n4\n",
      "1\n80\n1\n15\n3\n2\n20\n3\n4\n",
      "1\n500\n2\n999\n4\n",
    ],
    isLegal: "return /^([12]\\n[1-9]\\d{0,2}\\n|3\\n)*4\\n$/.test(stdin);",
    solution: `const words = stdin.trim().split("\\n").map(Number);
      let balance = 0, refused = 0, out = "";
      for (let choice = words.shift(); choice !== 4 && words.length; choice = words.shift()) {
        if (choice === 1) balance += words.shift();
        if (choice === 2) {
          const amount = words.shift();
          if (amount > balance) { refused++; out += "Refused\\n"; } else balance -= amount;
        }
        if (choice === 3) out += "Balance: " + balance + "\\n";
      }
      return out + "Bye, with " + balance + " and " + refused + " refused\\n";`,
    bugs: {
      "the whole balance cannot be taken": ["amount > balance", "amount >= balance"],
      "refusals are a flag": ["refused++", "refused = 1"],
      "an empty account shows nothing": ["choice === 3", "choice === 3 && balance"],
      "a deposit of 4 quits": [
        "balance += words.shift()",
        "{ if (words[0] === 4) break; balance += words.shift(); }",
      ],
      "the balance has three digits": [
        "balance += words.shift()",
        "balance = (balance + words.shift()) % 1000",
      ],
      "an empty account is not checked": ["amount > balance", "balance && amount > balance"],
    },
  },

  "records up to a sentinel": {
    // Lines of a name and a mark from 0 to 100, up to END: the best student, and who passed with 50.
    cases: [
      "ann 72\nbob 45\ncarla 91\nEND\n",
      "dev 38\nemma 64\nEND\n",
      "fay 100\ngus 83\nhal 12\nivy 57\njonathan 29\nEND\n",
      "kim 66\nlee 5\nmo 77\nnina 80\nEND\n",
    ],
    isLegal: "return /^([a-z]+ (100|\\d\\d?)\\n)+END\\n$/.test(stdin);",
    solution: `const rows = stdin.split("END")[0].trim().split("\\n").map((line) => line.split(" "));
      let best = rows[0];
      for (const row of rows) if (Number(row[1]) > Number(best[1])) best = row;
      const passed = rows.filter(([, mark]) => mark >= 50).map(([name]) => name).sort();
      const share = Math.round((100 * passed.length) / rows.length);
      return "Best: " + best[0] + "\\nPassed: " + (passed.join(", ") || "nobody") + "\\n" + share + "%\\n";`,
    bugs: {
      "exactly 50 fails": ["mark >= 50", "mark > 50"],
      "the last of two best wins": ["Number(row[1]) > Number", "Number(row[1]) >= Number"],
      "the names are not sorted": [".sort()", ""],
      "nobody is not said": [' || "nobody"', ""],
      "the best must have passed": ["let best = rows[0]", 'let best = ["", 49]'],
      "one student is too few": ["return ", 'return rows.length < 2 ? "" : '],
    },
  },

  "files that share lines": {
    // Given two lists of different words: those in both, in the first one's order, and the rest's count.
    cases: [
      { "a.txt": "apple\npear\nplum\n", "b.txt": "fig\npear\nkiwi\nlime\n" },
      { "a.txt": "oak\nash\nelm\nfir\n", "b.txt": "yew\nash\nelm\npine\n" },
      { "a.txt": "red\nblue\n", "b.txt": "green\nblack\nblue\ngrey\n" },
      { "a.txt": "cat\ndog\nhen\ncow\npig\n", "b.txt": "fox\ndog\ncow\nowl\nrat\nbat\n" },
    ],
    isLegal: `return [files["a.txt"], files["b.txt"]].every((text) => {
        const words = text.split("\\n").slice(0, -1);
        return /^([a-z]+\\n)+$/.test(text) && new Set(words).size === words.length;
      });`,
    solution: `const [a, b] = [files["a.txt"], files["b.txt"]].map((text) => text.trim().split("\\n"));
      const both = a.filter((word) => b.includes(word));
      return (both.join(" ") || "none") + "\\n" + (a.length + b.length - 2 * both.length) + "\\n";`,
    bugs: {
      "the order is the second file's": [
        "a.filter((word) => b.includes(word))",
        "b.filter((word) => a.includes(word))",
      ],
      "the first word is never found": ["b.includes(word)", "b.indexOf(word) > 0"],
      "the last word is never found": ["b.includes(word)", "b.slice(0, -1).includes(word)"],
      "a part of a word matches": ["b.includes(word)", 'files["b.txt"].includes(word)'],
      "none is not said": [' || "none"', ""],
      "the first list is cut to the second's length": ["a.filter(", "a.slice(0, b.length).filter("],
    },
  },
};
