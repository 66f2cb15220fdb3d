"""What each kind of failure means, and what a student can ask themselves about it."""

from foke_core.assessment.phrases import phrase as _

# The outcome and a pattern in its message; then the concept and the advice. The first match serves.
ADVICE = [
    (
        "timeout",
        "",
        _("ending a loop"),
        _("What must change for the loop to end, and does every round change it?"),
    ),
    (
        "memory",
        "",
        _("ending a loop"),
        _("Look for a list or string that grows in a loop that never ends."),
    ),
    ("output", "", _("ending a loop"), _("Look for a `print` in a loop that never ends.")),
    (
        "crash|SystemExit",
        "",
        _("return statements"),
        _("End the function with `return`, not by stopping Python."),
    ),
    (
        "RecursionError",
        "",
        _("base case of a recursion"),
        _("Which input should stop the calls, and does each call come closer to it?"),
    ),
    (
        "UnboundLocalError",
        r"'(?P<name>\w+)'",
        _("initialising variables"),
        _(
            "`{name}` has no value yet here. Follow this input through the function: the line "
            "that sets it comes later or is skipped, as in a loop with nothing to go through."
        ),
    ),
    (
        "IndexError",
        "pop from empty",
        _("empty sequences"),
        _("The list is already empty here. When should the loop stop?"),
    ),
    (
        "IndexError",
        "",
        _("indexing sequences"),
        _(
            "Positions run from 0 to the length minus 1, and an empty sequence has none. Which "
            "position does this line ask for?"
        ),
    ),
    (
        "KeyError",
        "",
        _("dictionaries"),
        _("That key is not in the dictionary. Test with `in` first, or use `get`."),
    ),
    (
        "ZeroDivisionError",
        "",
        _("division by zero"),
        _("What should the answer be when the divisor is 0?"),
    ),
    (
        "AttributeError|TypeError",
        "NoneType",
        _("None and return values"),
        _(
            "A value here is `None`. That comes from a function with no `return`, or from a "
            "method such as `sort` or `append`."
        ),
    ),
    (
        "AttributeError",
        r"'(?P<kind>\w+)' object has no attribute '(?P<name>\w+)'",
        _("types and their methods"),
        _(
            "A `{kind}` has no `{name}`. Check the spelling, and whether this value is of the "
            "type that you meant."
        ),
    ),
    (
        "TypeError",
        "'(?:builtin_function_or_method|function|method|type)' object is not subscriptable",
        _("calling functions"),
        _("Square brackets look up an item. To call a function, use round ones."),
    ),
    (
        "TypeError",
        r"'(?P<kind>\w+)' object is not callable",
        _("calling functions"),
        _(
            "Round brackets call a function, but this value is of type `{kind}`. Did you mean "
            "square brackets, or give a variable a function's name?"
        ),
    ),
    (
        "TypeError",
        r"'(?P<kind>\w+)' object is not iterable",
        _("data types"),
        _(
            "This line needs a sequence and has a single `{kind}`. A loop, `extend` and `+=` on a "
            "list all take a sequence; `append` takes one item."
        ),
    ),
    (
        "TypeError",
        r"'(?P<kind>\w+)' object is not subscriptable",
        _("data types"),
        _(
            "This line treats a single `{kind}` as a sequence. Is the variable an item, a "
            "position or the whole list?"
        ),
    ),
    (
        "TypeError",
        "indices must be integers or slices, not float",
        _("whole-number division"),
        _(
            "Square brackets need a whole-number position, and `/` always gives a float. Which "
            "kind of division gives a whole number?"
        ),
    ),
    (
        "TypeError",
        "indices must be",
        _("indexing sequences"),
        _(
            "Square brackets need a whole-number position. `for x in items` gives you the items "
            "themselves, not their positions."
        ),
    ),
    (
        "TypeError",
        "concatenate|unsupported operand|not supported between",
        _("data types"),
        _(
            "The two sides are of types that do not go together. Which type did you mean each to "
            "have?"
        ),
    ),
    (
        "TypeError",
        "item assignment|item deletion",
        _("mutable and immutable types"),
        _("Tuples and strings cannot be changed. Build a new one, or work on a list."),
    ),
    (
        "TypeError",
        "argument",
        _("function arguments"),
        _("Compare what this call passes with what the function takes."),
    ),
    (
        "ValueError",
        "empty",
        _("empty sequences"),
        _("There is nothing left to choose from. What should happen when the sequence is empty?"),
    ),
    (
        "ValueError",
        "not in list",
        _("list methods"),
        _(
            "`remove` and `index` take a value that is in the list, not a position. Is it still "
            "there?"
        ),
    ),
    (
        "ValueError",
        "unpack",
        _("unpacking"),
        _("The number of names on the left must match the number of values."),
    ),
    (
        "ImportError|ModuleNotFoundError",
        "",
        _("modules"),
        _("Only Python's standard library can be imported here."),
    ),
    (
        "EOFError",
        "",
        _("function parameters"),
        _("The tests type nothing in. Take the values from the parameters, not from `input`."),
    ),
    (
        ".*(?:OS|Permission|FileNotFound)Error",
        "",
        _("function parameters"),
        _("Homework runs with no files, network or other processes. Work from the parameters."),
    ),
    (
        ".*",
        "",
        _("reading error messages"),
        _("Print the values that this line uses, and compare them with what you expect."),
    ),
]
