"""Runs files of doctest examples. Each file is one test."""
import doctest
import os
import sys

import goldleaf_events as events


class Runner(doctest.DocTestRunner):
    failure = None

    def report_failure(self, out, test, example, got):
        shown = lambda text: text.strip()[:500] or "nothing"
        message = f"{example.source.strip()} gave {shown(got)}, and should give {shown(example.want)}"
        self.keep({"kind": "assertion", "message": message, "stack": []}, test, example)

    def report_unexpected_exception(self, out, test, example, raised):
        self.keep(events.failure_of(raised[1]), test, example)

    def keep(self, failure, test, example):
        failure["stack"].append({"file": test.filename, "line": example.lineno + 1})
        self.failure = self.failure or failure


events.begin()
for file in events.request["files"]:
    with open(file, encoding="utf-8") as text:
        test = doctest.DocTestParser().get_doctest(text.read(), {"__name__": "__main__"}, file, file, 0)
    # A first example that only imports is the loading of the student's code.
    if test.examples and test.examples[0].source.startswith(("import ", "from ")):
        source, names = test.examples.pop(0).source, test.globs
        sys.stdout = open(os.devnull, "w")
        if not events.load_file(file, lambda: exec(source, names) or True):
            continue
    name = os.path.splitext(os.path.basename(file))[0]
    events.start_test([file, name], name)
    runner = Runner(verbose=False, optionflags=doctest.FAIL_FAST)
    runner.run(test)
    events.emit(event="end", id=[file, name], failure=runner.failure)
events.finish()
