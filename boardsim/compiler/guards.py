"""Adds checks to a user's function wherever machine code would quietly give another result than Python.

The function then gets Python's result, or an error. The methods here run while it is compiled: they check nothing
themselves, but write the LLVM instructions that will.
"""

import ctypes
import dis
import math
import operator
from collections.abc import Callable
from types import CodeType

from llvmlite import binding, ir as llvm
from numba import types
from numba.core import cgutils, ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler import StateDict
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions, get_definition, guard
from numba.core.typed_passes import NativeLowering
from numba.extending import intrinsic

from boardsim.compiler.code_origin import place
from boardsim.compiler.lowering import RecordLowering
from boardsim.compiler.primitives import Builder, Context, Signature, Typed, Values

MOST_STACK = 512 * 1024  # bytes for a recursion: thousands of calls, and well within any thread's stack
TOO_LARGE = "a whole number has outgrown the 64 bits of compiled code, so use floats there"
NEGATIVE_POWER = "compiled code cannot raise a whole number to a negative power, so write 2.0 ** n for 2 ** n"
_INT, _FLOAT, _POINTER = llvm.IntType(64), llvm.DoubleType(), cgutils.voidptr_t
# For each operator, the LLVM instruction that returns its result together with a flag for overflow.
_WITH_OVERFLOW_FLAG = {
    operator.add: llvm.IRBuilder.sadd_with_overflow,
    operator.sub: llvm.IRBuilder.ssub_with_overflow,
    operator.mul: llvm.IRBuilder.smul_with_overflow,
}
_POWERS_AND_SHIFTS = (operator.pow, operator.lshift, operator.rshift)
_ROUNDINGS = (int, round, math.floor, math.ceil, math.trunc)

# Each thread notes where its first recursion began. Python's thread-specific storage works without the GIL.
_STACK_KEY = "boardsim_stack_key"
_stack_key = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThread_tss_alloc", ctypes.pythonapi))()
ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(("PyThread_tss_create", ctypes.pythonapi))(_stack_key)
binding.add_symbol(_STACK_KEY, _stack_key)


class RecursionGuard(RecordLowering):
    """Makes runaway recursion an error, where it would be a crash."""

    def lower_expr(self, resty: types.Type, expr: ir.Expr) -> llvm.Value:
        if expr.op == "call" and isinstance(self.typeof(expr.func.name), types.RecursiveCall):
            self._fail_if(self._stack_is_full(), RecursionError, "maximum recursion depth exceeded")
        return super().lower_expr(resty, expr)

    def _stack_is_full(self) -> llvm.Value:
        """Writes the test of whether a recursion has used more than `MOST_STACK` bytes, and returns its result.

        The stack grows downward. Each thread keeps the highest address at which it has made a recursive call, and the
        bytes in use are those between that and a local variable of this call.
        """
        builder = self.builder
        key = self.module.globals.get(_STACK_KEY) or llvm.GlobalVariable(self.module, llvm.IntType(8), _STACK_KEY)
        here = cgutils.alloca_once(builder, llvm.IntType(8))
        noted = self._call("PyThread_tss_get", _POINTER, key)
        top = builder.select(builder.icmp_unsigned(">", here, noted), here, noted)
        self._call("PyThread_tss_set", llvm.IntType(32), key, top)
        used = builder.sub(builder.ptrtoint(top, _INT), builder.ptrtoint(here, _INT))
        return builder.icmp_unsigned(">", used, _INT(MOST_STACK))

    def _call(self, name: str, result: llvm.Type, *args: llvm.Value) -> llvm.Value:
        """Writes a call to a C function, or to one of LLVM's own, by its name."""
        kind = llvm.FunctionType(result, [arg.type for arg in args])
        return self.builder.call(cgutils.get_or_insert_function(self.module, kind, name), args)

    def _fail_if(self, condition: llvm.Value, kind: type[Exception], message: str) -> None:
        """Writes instructions that raise an exception if the condition holds. The message names the user's line."""
        with cgutils.if_unlikely(self.builder, condition):
            text = f"{message} ({place(self.loc.filename, self.loc.line)})"
            self.context.call_conv.return_user_exc(self.builder, kind, (text,))


class ArithmeticGuard(RecursionGuard):
    """Also makes errors of overflow, and of the results that `math` refuses to give."""

    def lower_expr(self, resty: types.Type, expr: ir.Expr) -> llvm.Value:
        """Writes one expression as numba does, with checks around it if it is arithmetic on plain numbers."""
        function, operands = self._operation(expr)
        kinds = [self.typeof(operand.name) for operand in operands]
        if not kinds or not all(isinstance(kind, types.Integer | types.Boolean | types.Float) for kind in kinds):
            return super().lower_expr(resty, expr)
        gives = self.fndesc.calltypes[expr].return_type
        if gives == types.int64 and function in _ROUNDINGS and isinstance(kinds[0], types.Float):
            self._check_size(self._load(operands[0], types.float64))
        elif gives == types.int64 and len(operands) == 2 and function in (*_WITH_OVERFLOW_FLAG, *_POWERS_AND_SHIFTS):
            self._check_whole_numbers(function, *(self._load(operand, types.int64) for operand in operands))
        result = super().lower_expr(resty, expr)
        if resty == types.float64 and (function is operator.pow or getattr(function, "__module__", "") == "math"):
            self._check_domain([self._load(operand, types.float64) for operand in operands], result)
        return result

    def _operation(self, expr: ir.Expr) -> tuple[Callable[..., object] | None, list[ir.Var]]:
        """Returns the operator or the built-in function that an expression applies, and its operands; or nothing."""
        if expr.op in ("binop", "inplace_binop"):
            return expr.fn if expr.op == "binop" else expr.immutable_fn, [expr.lhs, expr.rhs]
        if expr.op == "call" and isinstance(callee := self.typeof(expr.func.name), types.Function | types.NumberClass):
            function = getattr(callee, "typing_key", None)
            return operator.pow if function is pow else function, list(expr.args)
        return None, []

    def _load(self, variable: ir.Var, kind: types.Type) -> llvm.Value:
        """Returns a variable's value, converted to a type."""
        return self.context.cast(self.builder, self.loadvar(variable.name), self.typeof(variable.name), kind)

    def _check_size(self, number: llvm.Value) -> None:
        """Writes the check that a float is small enough to become a 64-bit whole number."""
        size = self._call("llvm.fabs.f64", _FLOAT, number)
        self._fail_if(self.builder.fcmp_unordered(">=", size, _FLOAT(2.0**63)), OverflowError, TOO_LARGE)

    def _check_whole_numbers(self, function: object, left: llvm.Value, right: llvm.Value) -> None:
        """Writes the check that an operator on two whole numbers gives a result that fits in 64 bits."""
        builder = self.builder
        if function in _WITH_OVERFLOW_FLAG:
            has_overflowed = builder.extract_value(_WITH_OVERFLOW_FLAG[function](builder, left, right), 1)
            self._fail_if(has_overflowed, OverflowError, TOO_LARGE)
        elif function is operator.pow:
            self._fail_if(builder.icmp_signed("<", right, _INT(0)), ValueError, NEGATIVE_POWER)
            self._check_size(self._call("llvm.pow.f64", _FLOAT, *(builder.sitofp(n, _FLOAT) for n in (left, right))))
        else:
            beyond = builder.icmp_unsigned(">", right, _INT(63))
            self._fail_if(beyond, ValueError, "compiled code can only shift by 0 to 63 bits")
            if function is operator.lshift:
                lost = builder.icmp_signed("!=", builder.ashr(builder.shl(left, right), right), left)
                self._fail_if(lost, OverflowError, TOO_LARGE)

    def _check_domain(self, arguments: list[llvm.Value], result: llvm.Value) -> None:
        """Raises where a `math` function made NaN or an infinity out of ordinary numbers, as Python would."""

        def finite(number: llvm.Value) -> llvm.Value:
            return self.builder.fcmp_ordered("<", self._call("llvm.fabs.f64", _FLOAT, number), _FLOAT(math.inf))

        failed = self.builder.not_(finite(result))
        for argument in arguments:
            failed = self.builder.and_(failed, finite(argument))
        self._fail_if(failed, ValueError, "math domain error")


@register_pass(mutates_CFG=True, analysis_only=False)
class GuardRecursion(NativeLowering):
    """The compiler pass that lowers a function with `RecursionGuard`."""

    _name = "boardsim_guard_recursion"
    lowering_class = RecursionGuard


@register_pass(mutates_CFG=True, analysis_only=False)
class GuardArithmetic(NativeLowering):
    """The compiler pass that lowers a function with `ArithmeticGuard`."""

    _name = "boardsim_guard_arithmetic"
    lowering_class = ArithmeticGuard


# ---- before types are known


@register_pass(mutates_CFG=False, analysis_only=False)
class FollowPython(FunctionPass):
    """A compiler pass that edits numba's own form of a function, its IR, to follow Python in two more things.

    `2 ** -n` becomes a fraction, and reading a variable that has no value yet becomes an error.
    """

    _name = "boardsim_follow_python"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: StateDict) -> bool:
        function = state.func_ir
        function._definitions = build_definitions(function.blocks)
        _make_powers_fractions(function)
        _check_variables(function, state.func_id.code)
        function._definitions = build_definitions(function.blocks)
        return True


def _assign(block: ir.Block, value: ir.Inst, statements: list[ir.Stmt]) -> ir.Var:
    """Appends a statement that puts a value in a new variable, and returns that variable."""
    variable = block.scope.redefine("$guard", value.loc)
    statements.append(ir.Assign(value, variable, value.loc))
    return variable


def _make_powers_fractions(function: ir.FunctionIR) -> None:
    """Rewrites `a ** -b` as `(a * 1.0) ** -b`, since with whole numbers numba would round the result to 0."""

    def has_minus(exponent: ir.Var) -> bool:
        source = guard(get_definition, function, exponent)
        if isinstance(source, ir.Const):
            return isinstance(source.value, int) and source.value < 0
        return isinstance(source, ir.Expr) and source.op == "unary" and source.fn is operator.neg

    for block in function.blocks.values():
        statements: list[ir.Stmt] = []
        for statement in block.body:
            power = statement.value if isinstance(statement, ir.Assign) else None
            if isinstance(power, ir.Expr) and power.op == "binop" and power.fn is operator.pow and has_minus(power.rhs):
                one = _assign(block, ir.Const(1.0, power.loc), statements)
                power.lhs = _assign(block, ir.Expr.binop(operator.mul, power.lhs, one, power.loc), statements)
            statements.append(statement)
        block.body = statements


@intrinsic(prefer_literal=True)
def _require(typer: object, is_set: types.Type, message: types.Type) -> Typed:
    """Compiles to a check that raises UnboundLocalError with a fixed `message`, unless `is_set`."""

    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> None:
        with cgutils.if_unlikely(builder, builder.not_(args[0])):
            context.call_conv.return_user_exc(builder, UnboundLocalError, (message.literal_value,))

    return (types.none(types.boolean, message), generate) if isinstance(message, types.StringLiteral) else None


def _check_variables(function: ir.FunctionIR, code: CodeType) -> None:
    """Adds a check before each read of a variable that may have no value yet.

    Each such variable gets a flag, which starts as False and becomes True wherever the variable is set.
    """
    # From Python 3.12, a comprehension saves and restores its variables whether they are set or not.
    saved = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_FAST_AND_CLEAR"}
    doubtful = _doubtful_reads(function, {*code.co_varnames, *code.co_cellvars} - saved)
    if not doubtful:
        return
    first = function.blocks[min(function.blocks)]
    names = sorted(set().union(*doubtful.values()))
    flags = {name: first.scope.redefine(f"{name}_is_set", first.loc) for name in names}
    for block in function.blocks.values():
        statements: list[ir.Stmt] = []
        if block is first:
            for flag in flags.values():
                statements.append(ir.Assign(ir.Const(value=False, loc=first.loc), flag, first.loc))
        for statement in block.body:
            at = statement.loc
            for name in sorted(doubtful.get(id(statement), ())):
                message = ir.Const(f"{name} is read before it has a value ({place(at.filename, at.line)})", at)
                require = _assign(block, ir.Global("require", _require, at), statements)
                arguments = [flags[name], _assign(block, message, statements)]
                _assign(block, ir.Expr.call(require, arguments, (), at), statements)
            statements.append(statement)
            if _target(statement) in flags:
                statements.append(ir.Assign(ir.Const(value=True, loc=at), flags[_target(statement)], at))
        block.body = statements


def _target(statement: ir.Stmt) -> str:
    """Returns the name of the variable that a statement sets, or "" if it sets none."""
    return statement.target.name if isinstance(statement, ir.Assign) else ""


def _doubtful_reads(function: ir.FunctionIR, names: set[str]) -> dict[int, set[str]]:
    """Returns, by each statement's id, the variables that it reads and that some path to it leaves unset.

    It follows the jumps between blocks of statements, and visits a block again whenever more may be unset there.
    """
    graph = compute_cfg_from_blocks(function.blocks)
    entry = min(function.blocks)
    unset_before = {entry: names}
    waiting = [entry]
    doubtful: dict[int, set[str]] = {}
    while waiting:
        label = waiting.pop()
        unset = set(unset_before[label])
        for statement in function.blocks[label].body:
            source = statement.value if isinstance(statement, ir.Assign) else statement
            variables = source.list_vars() if isinstance(source, ir.Inst) else [source]
            if read := unset & {variable.name for variable in variables if isinstance(variable, ir.Var)}:
                doubtful[id(statement)] = read
            unset.discard(_target(statement))
        for following, _ in graph.successors(label):
            if following not in unset_before or not unset <= unset_before[following]:
                unset_before[following] = unset | unset_before.get(following, set())
                waiting.append(following)
    return doubtful
