package codelang.codegen.select;

import static codelang.codegen.low.Expr.name;

import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Tier;
import codelang.codegen.low.Expr;
import codelang.codegen.low.Names;
import codelang.codegen.low.Variable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The C variables of one function, and which register each holds. */
final class Locals {
  /** The struct that holds them all, where they would crowd a debugger's list of variables. */
  static final String GROUP = "_";

  private final boolean isInline;
  private final boolean isGrouped;
  private final Map<String, Variable> declared = new LinkedHashMap<>();
  private final Set<String> parameters = new HashSet<>();
  private final @Nullable Expr[] names;

  Locals(Function function, boolean isGrouped) {
    this.isGrouped = isGrouped;
    isInline = function.tier() != Tier.COLD;
    names = new Expr[function.registerCount()];
  }

  Repr repr(Register register) {
    return Repr.of(register.type(), isInline && !register.block().isCold());
  }

  /** The register whose variable holds one. A check that converts nothing needs no new variable. */
  Register holder(Register register) {
    Instruction definition = register.definition();
    boolean isSame =
        definition != null
            && definition.result() == register
            && (definition.op() == Op.GUARD || definition.op() == Op.IN_BOUNDS);
    return isSame
            && Objects.requireNonNull(definition).operand(0) instanceof Register source
            && repr(source) == repr(register)
        ? holder(source)
        : register;
  }

  static String spelling(Register register) {
    return (register.name().isEmpty() ? "v" : "v_" + Names.mangle(register.name()) + "_")
        + register.id();
  }

  Expr of(Register register) {
    Expr name = names[register.id()];
    if (name == null) {
      Register holder = holder(register);
      name = scratch(repr(holder).type(), spelling(holder));
      names[register.id()] = name;
    }
    return name;
  }

  /** Says that a register's variable is a parameter of the C function. */
  void receive(Register register) {
    parameters.add(spelling(register));
  }

  /** A variable that no value lives in from one instruction to the next. */
  Expr scratch(String type, String name) {
    return scratch(type, name, "");
  }

  Expr scratch(String type, String name, String brackets) {
    if (!declared.containsKey(name) && !parameters.contains(name)) {
      declared.put(name, new Variable(type, name + brackets));
    }
    return isGrouped ? name(GROUP).dot(name) : name(name);
  }

  List<Variable> declarations() {
    if (!isGrouped) {
      return List.copyOf(declared.values());
    }
    var type = new StringJoiner(" ", "struct CodeRtTemporaries { ", " }");
    declared.values().forEach(member -> type.add(member.type() + " " + member.declarator() + ";"));
    return List.of(new Variable(type.toString(), GROUP));
  }
}
