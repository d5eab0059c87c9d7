"""Runs files of doctest examples. Each file is one test."""
import doctest
import os
import sys

import goldleaf_events as events


class Runner(doctest.DocTestRunner):
    failure = None

    def report_failure(self, out, test, example, got):
        self.failure = self.failure or events.failure_of_example(test, example, got)

    def report_unexpected_exception(self, out, test, example, raised):
        self.failure = self.failure or events.failure_of_example(test, example, error=raised[1])


def run_file(file):
    with open(os.path.join(work, file), encoding="utf-8") as text:
        names = {"__name__": "__main__", "__file__": file}
        test = doctest.DocTestParser().get_doctest(text.read(), names, file, file, 0)
    # A first example that only imports is the loading of the student's code.
    first = test.examples[0] if test.examples else None
    if first and first.source.startswith(("import ", "from ")) and not (first.want or first.options):
        del test.examples[0]
        sys.stdout = open(os.devnull, "w")
        if not events.load_file(file, lambda: exec(first.source, test.globs) or True):
            return
    name = os.path.splitext(os.path.basename(file))[0]
    is_all_skipped = test.examples and all(example.options.get(doctest.SKIP) for example in test.examples)
    if is_all_skipped and events.is_discovery:
        return events.leave_out([file, name], name)
    events.start_test([file, name], name)
    runner = Runner(verbose=False, optionflags=doctest.FAIL_FAST)
    runner.run(test)
    events.emit(event="end", id=[file, name], failure=runner.failure)


def name_other_docstrings():
    """doctest also finds the docstrings that are made as the solution runs, whose examples are in no file."""
    for module in list(sys.modules.values()):
        name = getattr(module, "__name__", None)
        if name in events.request["modules"]:
            for test in doctest.DocTestFinder().find(module):
                file = f"doctests/{test.name}.txt"
                if test.examples and file not in events.request["groupFiles"]:
                    events.leave_out([file, test.name], test.name)


work = os.getcwd()
events.begin()
for file in events.request["files"]:
    run_file(file)
if events.is_discovery:
    name_other_docstrings()
events.finish()
