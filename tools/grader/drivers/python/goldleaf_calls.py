"""Records the calls that tests make to a solution, and replays such calls on any submission."""
import enum
import functools
import importlib
import inspect
import itertools
import json
import os
import sys
import time

MAX_ITEMS, MAX_TEXT, MAX_RECORDED = 2000, 10000, 5000
CONSTANTS = {"None": None, "True": True, "False": False}
CONTAINERS = {"list": list, "tuple": tuple, "entry": tuple, "set": set, "frozenset": frozenset, "dict": dict}
SPECIAL = {"__len__", "__str__", "__contains__", "__getitem__", "__setitem__", "__delitem__", "__iter__"}


def encode(value, is_result=False, depth=0):
    """An argument must be made again exactly, so only a result may be of a subclass, or an iterator."""
    name = type(value).__name__

    def is_a(*types):
        return isinstance(value, types) if is_result else type(value) in types

    def holding(kind, type_name, items):
        items = list(itertools.islice(items, MAX_ITEMS + 1))
        if len(items) > MAX_ITEMS or depth > 6:
            return {"kind": "opaque", "type": name}
        inner = [encode(item, is_result, depth + 1) for item in items]
        if kind == "map":
            inner = [{**pair, "type": "entry"} for pair in inner]
        return {"kind": kind, "type": type_name, "items": sorted(inner, key=repr) if kind == "set" else inner}

    if value is None or isinstance(value, bool):
        return {"kind": "atom", "type": name, "text": repr(value)}
    if isinstance(value, enum.Enum):
        return {"kind": "atom", "type": f"{type(value).__module__}:{name}", "text": f"{name}.{value.name}"}
    if is_a(int) and value.bit_length() < 4000:
        return {"kind": "int", "type": "int", "text": str(int(value))}
    if is_a(float):
        return {"kind": "float", "type": "float", "text": repr(float(value))}
    if is_a(str) and len(value) <= MAX_TEXT:
        return {"kind": "text", "type": "str", "text": str(value)}
    if is_a(list, tuple):
        return holding("list", "list" if isinstance(value, list) else "tuple", value)
    if is_a(set, frozenset):
        return holding("set", "set" if isinstance(value, set) else "frozenset", value)
    if is_a(dict):
        return holding("map", "dict", value.items())
    if is_result and (hasattr(value, "__next__") or name in ("range", "deque", "dict_keys", "dict_values")):
        return holding("list", "iterator", value)
    return {"kind": "opaque", "type": name}


def decode(value):
    kind, text = value["kind"], value.get("text")
    if "items" in value:
        return CONTAINERS[value["type"]](decode(item) for item in value["items"])
    if kind == "atom" and text not in CONSTANTS:
        module, name = value["type"].split(":")
        return getattr(sys.modules[module], name)[text.split(".")[1]]
    return {"int": int, "float": float, "text": str, "atom": CONSTANTS.get}[kind](text)


class Recorder:
    depth = 0
    recorded = 0
    # The objects are held, so that no other can get the id of one.
    objects = {}

    def write(self, kind, owner, name, target, args=(), keywords=None):
        self.recorded += 1
        if self.depth > 0 or self.recorded > MAX_RECORDED:
            self.recorded -= 1
            return
        if kind == "new":
            self.objects[id(target)] = target
        keywords = keywords or {}
        call = {"kind": kind, "owner": owner, "name": name, "keywords": list(keywords)}
        call["args"] = [encode(value) for value in (*args, *keywords.values())]
        with open(RECORD, "a") as file:
            print(json.dumps({"object": target is not None and str(id(target)) or None, "call": call}), file=file)

    def inside(self, function, /, *args, **keywords):
        self.depth += 1
        try:
            return function(*args, **keywords)
        finally:
            self.depth -= 1

    def wrap(self, function, kind, owner, name):
        @functools.wraps(function)
        def wrapper(*args, **keywords):
            if sys._getframe(1).f_globals.get("_goldleaf") is None:
                if kind == "function":
                    self.write(kind, owner, name, None, args, keywords)
                elif kind != "new" or owner == f"{type(args[0]).__module__}:{type(args[0]).__name__}":
                    self.write(kind, owner, name, args[0], args[1:], keywords)
            return self.inside(function, *args, **keywords)

        return wrapper

    def watch_class(self, cls, owner):
        for name, member in [*vars(cls).items()]:
            if isinstance(member, (staticmethod, classmethod)) and not name.startswith("_"):
                setattr(cls, name, staticmethod(self.wrap(getattr(cls, name), "function", owner, name)))
            elif inspect.isfunction(member) and (not name.startswith("_") or name in SPECIAL):
                setattr(cls, name, self.wrap(member, "method", owner, name))
            elif inspect.isfunction(member) and name not in ("__init__", "__getattr__", "__setattr__"):
                setattr(cls, name, self.wrap(member, "other", owner, name))
        start = cls.__init__ if cls.__init__ is not object.__init__ else lambda _: None
        cls.__init__ = self.wrap(start, "new", owner, cls.__name__)
        read, assign = cls.__getattribute__, cls.__setattr__

        def get(target, name):
            value = self.inside(read, target, name)
            if not name.startswith("_") and not callable(value) and sys._getframe(1).f_globals.get("_goldleaf") is None:
                self.write("get", owner, name, target)
            return value

        def put(target, name, value):
            if sys._getframe(1).f_globals.get("_goldleaf") is None:
                self.write("other", owner, name, target)
            self.inside(assign, target, name, value)

        cls.__getattribute__, cls.__setattr__ = get, put


RECORD = os.path.abspath(".goldleaf-calls")
recorder = Recorder()


def watch(module):
    """The last line of each of the solution's modules calls this with its globals."""
    for name, value in [*module.items()]:
        if name.startswith("_") or getattr(value, "__module__", None) != module["__name__"]:
            continue
        if not inspect.isclass(value):
            if callable(value):
                module[name] = recorder.wrap(value, "function", module["__name__"], name)
        elif not issubclass(value, (BaseException, enum.Enum, tuple)):
            recorder.watch_class(value, f"{module['__name__']}:{name}")


def answer_to(call, target):
    """Returns the answer, and the object on which the next call is made."""
    named = call.get("keywords", [])
    try:
        module, _, cls = call["owner"].partition(":")
        holder = importlib.import_module(module)
        values = [decode(value) for value in call["args"]]
        cut = len(values) - len(named)
        args, keywords = values[:cut], dict(zip(named, values[cut:]))
        if call["kind"] == "get":
            function = lambda: getattr(target, call["name"])
        elif call["kind"] == "method":
            function = getattr(target, call["name"])
        else:
            function = getattr(getattr(holder, cls) if cls and call["kind"] == "function" else holder, call["name"])
        inspect.signature(function).bind(*args, **keywords)
    except (Exception, SystemExit):
        return {"isUnknown": True}, target
    started = time.process_time()
    try:
        result = function(*args, **keywords)
        answer = {"value": encode(result, True)}
        target = result if call["kind"] == "new" else target
    except BaseException as error:
        answer = {"raised": [cls.__name__ for cls in type(error).__mro__], "message": str(error)[:200]}
    after = [encode(value) for value in values]
    return {**answer, "after": after if after != call["args"] else None, "seconds": time.process_time() - started}, target


def replay():
    with open(".goldleaf/request") as file:
        request = json.load(file)
    out = open(sys.argv.pop(), "a", buffering=1)
    sys.path[0:1] = [os.getcwd()]
    sys.path += [os.path.abspath(folder) for folder in request["folders"]]
    sys.stdout = sys.stderr = open(os.devnull, "w")
    for script in request["scripts"]:
        target = None
        for call in script:
            answer, target = answer_to(call, target)
            out.write(json.dumps(answer) + "\n")
    os._exit(0)


if __name__ == "__main__":
    replay()
