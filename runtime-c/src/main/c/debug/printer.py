"""Has gdb print a CodeRtValue as Code would write it, and step over the runtime.

`code build -g` puts this file into the program. It only reads memory, so it serves for a core dump
too. The tags are those of core/value.h.
"""

import decimal
import math
import re
import struct
from typing import Iterator, Optional

import gdb


class CodeValuePrinter:
    OBJECT, ARRAY, STRING, LITERAL, CHAR = 0, 1, 2, 6, 7
    SPECIALS = {
        12: "false",
        13: "true",
        20: "null",
        28: "<not assigned>",
        36: "<assigned before gdb was attached>",
    }
    ELEMENTS = {"BOOLEAN": "?", "BYTE": "B", "INT32": "i", "NUMBER": "d", "BOXED": "Q"}
    ESCAPES = {"\n": "\\n", "\t": "\\t", '"': '\\"', "\\": "\\\\", "$": "\\$"}
    DEEPEST = 100

    def __init__(self, value: gdb.Value) -> None:
        self.word = int(value)
        self.budget: float = 0

    def to_string(self) -> str:
        self.budget = self.limit("print elements", math.inf)
        try:
            text = self.spell(self.word, self.limit("print max-depth", self.DEEPEST))
        except gdb.MemoryError:
            return "<unreadable>"
        charset = gdb.host_charset() if hasattr(gdb, "host_charset") else "utf-8"
        return text.encode(charset, "backslashreplace").decode(charset)

    @staticmethod
    def limit(setting: str, most: float) -> float:
        given = gdb.parameter(setting)
        return most if given is None or given < 0 else min(given, most)

    def spell(self, word: int, depth: float) -> str:
        tag, payload = word & 7, word & ~7
        if word >> 48:
            return self.number(struct.unpack("d", struct.pack("Q", ~word % 2**64))[0])
        if word in self.SPECIALS:
            return self.SPECIALS[word]
        if tag in (self.CHAR, self.LITERAL, self.STRING):
            return self.quoted(self.text(word))
        if tag == self.ARRAY:
            return "[" + self.listed(self.elements(payload, depth - 1), depth) + "]"
        return self.object(payload, depth) if tag == self.OBJECT else "<unreadable>"

    @staticmethod
    def number(n: float) -> str:
        if not math.isfinite(n):
            return "NaN" if math.isnan(n) else repr(n)
        return re.sub(r"\.0$", "", format(decimal.Decimal(repr(n)), "f"))

    @staticmethod
    def block(type_name: str, address: int) -> gdb.Value:
        return gdb.Value(address).cast(gdb.lookup_type("struct " + type_name).pointer())

    @staticmethod
    def item(code: str, start: gdb.Value, index: int) -> int:
        size = struct.calcsize(code)
        memory = gdb.selected_inferior().read_memory(int(start) + index * size, size)
        return struct.unpack(code, memory)[0]

    def text(self, word: int) -> str:
        """As much of a String as `print elements` allows, and one character more."""
        if word & 7 == self.CHAR:
            return chr(word // 8 - 1)
        string = self.block("CodeRtString", word & ~7)
        size = min(int(string["size"]), 4 * (self.limit("print elements", math.inf) + 1))
        memory = gdb.selected_inferior().read_memory(int(string + 1), size) if size else b""
        return bytes(memory).decode("utf-8", "replace")

    def quoted(self, text: str) -> str:
        shown = text[: self.limit("print elements", len(text))]
        # A control character has no escape in Code, but must not reach the terminal.
        special = r'[\x00-\x1f\x7f-\x9f"\\$]'
        escaped = re.sub(special, lambda c: self.ESCAPES.get(c[0], ascii(c[0])[1:-1]), shown)
        return '"' + escaped + '"' + ("..." if shown != text else "")

    def listed(self, parts: Iterator[str], depth: float) -> str:
        shown = []
        for part in parts if depth > 0 else ["..."]:
            shown.append(part if self.budget > 0 else "...")
            if self.budget <= 0:
                break
            self.budget -= 1
        return ", ".join(shown)

    def elements(self, address: int, depth: float) -> Iterator[str]:
        array = self.block("CodeRtArray", address)
        layout = str(array["layout"].cast(gdb.lookup_type("enum CodeRtLayout")))
        code = self.ELEMENTS.get(layout.rpartition("_")[2])
        for index in range(int(array["length"])):
            if code is None:  # Only optimised code makes the other layouts.
                yield "<%d elements>" % int(array["length"])
                return
            element = self.item(code, array["items"], index)
            if code == "d":
                yield self.number(element)
            else:
                yield self.spell(element, depth) if code == "Q" else str(element).lower()

    def object(self, address: int, depth: float) -> str:
        record = self.block("CodeRtObject", address)
        size, keys = int(record["shape"]["size"]), record["shape"]["keys"]

        def entry(index: int) -> str:
            key = self.text(self.item("Q", keys, index))
            value = self.spell(self.item("Q", record + 1, index), depth - 1)
            return (key if key.isidentifier() else self.quoted(key)) + " = " + value

        named = None
        if size > 0 and self.text(self.item("Q", keys, 0)) == "_class":
            named = re.fullmatch(r'"([A-Z]\w*)"', self.spell(self.item("Q", record + 1, 0), 0))
        entries = self.listed(map(entry, range(1 if named else 0, size)), depth)
        return (named[1] + " " if named else "") + ("{ " + entries + " }" if entries else "{}")


class CodeTemporariesPrinter:
    """The one local of a handler that is no variable of Code."""

    def to_string(self) -> str:
        return "<temporaries>"


def code_printer(value: gdb.Value) -> Optional[object]:
    if value.type.name == "CodeRtValue" and not value.is_optimized_out:
        return CodeValuePrinter(value)
    return CodeTemporariesPrinter() if value.type.tag == "CodeRtTemporaries" else None


def code_hold_values(_stop: gdb.StopEvent) -> None:
    """Tells a program that gdb attached to late that it is being looked at."""
    try:
        if not gdb.parse_and_eval("code_rt_is_debugged"):
            gdb.parse_and_eval("code_rt_is_debugged = 1")
    except gdb.error:
        pass  # It is a core dump, or the library is no longer loaded.


(gdb.current_objfile() or gdb).pretty_printers.append(code_printer)
gdb.events.stop.connect(code_hold_values)
gdb.execute("skip -rfunction ^code_rt_", to_string=True)
