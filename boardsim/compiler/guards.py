"""Where machine code would quietly part ways with Python, a user's function gets Python's result or an error."""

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
_CARRIES = {
    operator.add: llvm.IRBuilder.sadd_with_overflow,
    operator.sub: llvm.IRBuilder.ssub_with_overflow,
    operator.mul: llvm.IRBuilder.smul_with_overflow,
}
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
        builder = self.builder
        key = self.module.globals.get(_STACK_KEY) or llvm.GlobalVariable(self.module, llvm.IntType(8), _STACK_KEY)
        here = cgutils.alloca_once(builder, llvm.IntType(8))
        noted = self._call("PyThread_tss_get", _POINTER, key)
        top = builder.select(builder.icmp_unsigned(">", here, noted), here, noted)
        self._call("PyThread_tss_set", llvm.IntType(32), key, top)
        used = builder.sub(builder.ptrtoint(top, _INT), builder.ptrtoint(here, _INT))
        return builder.icmp_unsigned(">", used, _INT(MOST_STACK))

    def _call(self, name: str, result: llvm.Type, *args: llvm.Value) -> llvm.Value:
        kind = llvm.FunctionType(result, [arg.type for arg in args])
        return self.builder.call(cgutils.get_or_insert_function(self.module, kind, name), args)

    def _fail_if(self, condition: llvm.Value, kind: type[Exception], message: str) -> None:
        with cgutils.if_unlikely(self.builder, condition):
            text = f"{message} ({place(self.loc.filename, self.loc.line)})"
            self.context.call_conv.return_user_exc(self.builder, kind, (text,))


class ArithmeticGuard(RecursionGuard):
    """Also makes errors of overflow, and of the results that `math` refuses to give."""

    def lower_expr(self, resty: types.Type, expr: ir.Expr) -> llvm.Value:
        function, operands = self._operation(expr)
        kinds = [self.typeof(each.name) for each in operands]
        if not kinds or not all(isinstance(kind, types.Integer | types.Boolean | types.Float) for kind in kinds):
            return super().lower_expr(resty, expr)
        gives = self.fndesc.calltypes[expr].return_type
        if gives == types.int64 and function in _ROUNDINGS and isinstance(kinds[0], types.Float):
            self._check_size(self._load(operands[0], types.float64))
        elif gives == types.int64 and len(operands) == 2 and function in (*_CARRIES, *self._WHOLE_NUMBER_CHECKS):
            self._check_whole_numbers(function, *(self._load(each, types.int64) for each in operands))
        result = super().lower_expr(resty, expr)
        if resty == types.float64 and (function is operator.pow or getattr(function, "__module__", "") == "math"):
            self._check_domain([self._load(each, types.float64) for each in operands], result)
        return result

    def _operation(self, expr: ir.Expr) -> tuple[Callable[..., object] | None, list[ir.Var]]:
        if expr.op in ("binop", "inplace_binop"):
            return expr.fn if expr.op == "binop" else expr.immutable_fn, [expr.lhs, expr.rhs]
        if expr.op == "call" and isinstance(callee := self.typeof(expr.func.name), types.Function | types.NumberClass):
            function = getattr(callee, "typing_key", None)
            return operator.pow if function is pow else function, list(expr.args)
        return None, []

    def _load(self, variable: ir.Var, kind: types.Type) -> llvm.Value:
        return self.context.cast(self.builder, self.loadvar(variable.name), self.typeof(variable.name), kind)

    def _check_size(self, number: llvm.Value) -> None:
        size = self._call("llvm.fabs.f64", _FLOAT, number)
        self._fail_if(self.builder.fcmp_unordered(">=", size, _FLOAT(2.0**63)), OverflowError, TOO_LARGE)

    def _check_whole_numbers(self, function: object, left: llvm.Value, right: llvm.Value) -> None:
        builder = self.builder
        if function in _CARRIES:
            carry = builder.extract_value(_CARRIES[function](builder, left, right), 1)
            self._fail_if(carry, OverflowError, TOO_LARGE)
        elif function is operator.pow:
            self._fail_if(builder.icmp_signed("<", right, _INT(0)), ValueError, NEGATIVE_POWER)
            self._check_size(self._call("llvm.pow.f64", _FLOAT, *(builder.sitofp(n, _FLOAT) for n in (left, right))))
        else:
            beyond = builder.icmp_unsigned(">", right, _INT(63))
            self._fail_if(beyond, ValueError, "compiled code can only shift by 0 to 63 bits")
            if function is operator.lshift:
                lost = builder.icmp_signed("!=", builder.ashr(builder.shl(left, right), right), left)
                self._fail_if(lost, OverflowError, TOO_LARGE)

    _WHOLE_NUMBER_CHECKS = (operator.pow, operator.lshift, operator.rshift)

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
    _name = "boardsim_guard_recursion"
    lowering_class = RecursionGuard


@register_pass(mutates_CFG=True, analysis_only=False)
class GuardArithmetic(NativeLowering):
    _name = "boardsim_guard_arithmetic"
    lowering_class = ArithmeticGuard


# ---- before types are known


@register_pass(mutates_CFG=False, analysis_only=False)
class FollowPython(FunctionPass):
    """Also follows Python in making `2 ** -n` a fraction, and in refusing to read a variable that has no value yet."""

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
    variable = block.scope.redefine("$guard", value.loc)
    statements.append(ir.Assign(value, variable, value.loc))
    return variable


def _make_powers_fractions(function: ir.FunctionIR) -> None:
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
    def generate(context: Context, builder: Builder, signature: Signature, args: Values) -> None:
        with cgutils.if_unlikely(builder, builder.not_(args[0])):
            context.call_conv.return_user_exc(builder, UnboundLocalError, (message.literal_value,))

    return (types.none(types.boolean, message), generate) if isinstance(message, types.StringLiteral) else None


def _check_variables(function: ir.FunctionIR, code: CodeType) -> None:
    """Give each variable that may be read too early a flag, which says whether it has been set."""
    # From Python 3.12, a comprehension saves and restores its variables whether they are set or not.
    saved = {each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_FAST_AND_CLEAR"}
    doubtful = _doubtful_reads(function, {*code.co_varnames, *code.co_cellvars} - saved)
    first = function.blocks[min(function.blocks)]
    flags = {
        name: first.scope.redefine(f"{name}_is_set", first.loc) for name in sorted(set().union(*doubtful.values()))
    }
    for block in function.blocks.values() if flags else ():
        statements: list[ir.Stmt] = []
        if block is first:
            statements += [ir.Assign(ir.Const(False, first.loc), flag, first.loc) for flag in flags.values()]
        for statement in block.body:
            at = statement.loc
            for name in sorted(doubtful.get(id(statement), ())):
                message = ir.Const(f"{name} is read before it has a value ({place(at.filename, at.line)})", at)
                require = _assign(block, ir.Global("require", _require, at), statements)
                arguments = [flags[name], _assign(block, message, statements)]
                _assign(block, ir.Expr.call(require, arguments, (), at), statements)
            statements.append(statement)
            if (name := _target(statement)) in flags:
                statements.append(ir.Assign(ir.Const(True, at), flags[name], at))
        block.body = statements


def _target(statement: ir.Stmt) -> str:
    return statement.target.name if isinstance(statement, ir.Assign) else ""


def _doubtful_reads(function: ir.FunctionIR, names: set[str]) -> dict[int, set[str]]:
    """Returns, by each statement's id, the variables that it reads and that some path to it leaves unset."""
    graph, entry = compute_cfg_from_blocks(function.blocks), min(function.blocks)
    unset_before, waiting = {entry: names}, [entry]
    doubtful: dict[int, set[str]] = {}
    while waiting:
        label = waiting.pop()
        unset = set(unset_before[label])
        for statement in function.blocks[label].body:
            source = statement.value if isinstance(statement, ir.Assign) else statement
            variables = source.list_vars() if isinstance(source, ir.Inst) else [source]
            if read := unset & {each.name for each in variables if isinstance(each, ir.Var)}:
                doubtful[id(statement)] = read
            unset.discard(_target(statement))
        for following, _ in graph.successors(label):
            if following not in unset_before or not unset <= unset_before[following]:
                unset_before[following] = unset | unset_before.get(following, set())
                waiting.append(following)
    return doubtful
