"""What each kind of failure means, and what a student can ask themselves about it."""

# The outcome and a pattern in its message; then the concept and the advice. The first match serves.
ADVICE = [
    (
        "timeout",
        "",
        "ending a loop",
        "What must change for the loop to end, and does every round change it?",
    ),
    (
        "memory",
        "",
        "ending a loop",
        "Look for a list or string that grows in a loop that never ends.",
    ),
    ("output", "", "ending a loop", "Look for a `print` in a loop that never ends."),
    ("crash", "", "return statements", "End the function with `return`, not by stopping Python."),
    (
        "SystemExit",
        "",
        "return statements",
        "End the function with `return`, not by stopping Python.",
    ),
    (
        "RecursionError",
        "",
        "base case of a recursion",
        "Which input should stop the calls, and does each call come closer to it?",
    ),
    (
        "UnboundLocalError",
        r"'(\w+)'",
        "initialising variables",
        "`{0}` has no value yet here. Follow this input through the function: the line that sets "
        "it comes later or is skipped, as in a loop with nothing to go through.",
    ),
    (
        "IndexError",
        "pop from empty",
        "empty sequences",
        "The list is already empty here. When should the loop stop?",
    ),
    (
        "IndexError",
        "",
        "indexing sequences",
        "Positions run from 0 to the length minus 1, and an empty sequence has none. Which "
        "position does this line ask for?",
    ),
    (
        "KeyError",
        "",
        "dictionaries",
        "That key is not in the dictionary. Test with `in` first, or use `get`.",
    ),
    (
        "ZeroDivisionError",
        "",
        "division by zero",
        "What should the answer be when the divisor is 0?",
    ),
    (
        "AttributeError|TypeError",
        "NoneType",
        "None and return values",
        "A value here is `None`. That comes from a function with no `return`, or from a method "
        "such as `sort` or `append`.",
    ),
    (
        "AttributeError",
        r"'(\w+)' object has no attribute '(\w+)'",
        "types and their methods",
        "A `{0}` has no `{1}`. Check the spelling, and whether this value is of the type that you "
        "meant.",
    ),
    (
        "TypeError",
        "'(?:builtin_function_or_method|function|method|type)' object is not subscriptable",
        "calling functions",
        "Square brackets look up an item. To call a function, use round ones.",
    ),
    (
        "TypeError",
        r"'(\w+)' object is not callable",
        "calling functions",
        "Round brackets call a function, but this value is of type `{0}`. Did you mean square "
        "brackets, or give a variable a function's name?",
    ),
    (
        "TypeError",
        r"'(\w+)' object is not iterable",
        "data types",
        "This line needs a sequence and has a single `{0}`. A loop, `extend` and `+=` on a list "
        "all take a sequence; `append` takes one item.",
    ),
    (
        "TypeError",
        r"'(\w+)' object is not subscriptable",
        "data types",
        "This line treats a single `{0}` as a sequence. Is the variable an item, a position or "
        "the whole list?",
    ),
    (
        "TypeError",
        "indices must be integers or slices, not float",
        "whole-number division",
        "Square brackets need a whole-number position, and `/` always gives a float. Which kind "
        "of division gives a whole number?",
    ),
    (
        "TypeError",
        "indices must be",
        "indexing sequences",
        "Square brackets need a whole-number position. `for x in items` gives you the items "
        "themselves, not their positions.",
    ),
    (
        "TypeError",
        "concatenate|unsupported operand|not supported between",
        "data types",
        "The two sides are of types that do not go together. Which type did you mean each to have?",
    ),
    (
        "TypeError",
        "item assignment|item deletion",
        "mutable and immutable types",
        "Tuples and strings cannot be changed. Build a new one, or work on a list.",
    ),
    (
        "TypeError",
        "argument",
        "function arguments",
        "Compare what this call passes with what the function takes.",
    ),
    (
        "ValueError",
        "empty",
        "empty sequences",
        "There is nothing left to choose from. What should happen when the sequence is empty?",
    ),
    (
        "ValueError",
        "not in list",
        "list methods",
        "`remove` and `index` take a value that is in the list, not a position. Is it still there?",
    ),
    (
        "ValueError",
        "unpack",
        "unpacking",
        "The number of names on the left must match the number of values.",
    ),
    (
        "ImportError|ModuleNotFoundError",
        "",
        "modules",
        "Only Python's standard library can be imported here.",
    ),
    (
        "EOFError",
        "",
        "function parameters",
        "The tests type nothing in. Take the values from the parameters, not from `input`.",
    ),
    (
        ".*(?:OS|Permission|FileNotFound)Error",
        "",
        "function parameters",
        "Homework runs with no files, network or other processes. Work from the parameters.",
    ),
    (
        ".*",
        "",
        "reading error messages",
        "Print the values that this line uses, and compare them with what you expect.",
    ),
]
