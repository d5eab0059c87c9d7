"""Each decorator leaves a mark on the test, which the driver reads."""
import functools


def _marking(**marks):
    def decorate(test):
        for name, value in marks.items():
            setattr(test, f"__{name}__", value)
        return test

    return decorate


def weight(points):
    return _marking(weight=points)


def number(label):
    return _marking(number=str(label))


def visibility(when):
    return _marking(visibility=when)


def tags(*names):
    return _marking(tags=names)


def hide_errors(text="Test failed"):
    return _marking(hide_errors=text)


def _passing(keyword, mark, **marks):
    """The test gets a function under `keyword`, which records its argument."""

    def decorate(test):
        @functools.wraps(test)
        def wrapper(*args, **keywords):
            return test(*args, **keywords, **{keyword: lambda value: setattr(wrapper, mark, value)})

        return _marking(**marks)(wrapper)

    return decorate


def partial_credit(points):
    return _passing("set_score", "__score__", weight=points)


def leaderboard(column_name, sort_order="desc"):
    return _passing("set_leaderboard_value", "__leaderboard_value__", leaderboard_column=column_name)
