package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Native;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Service;
import codelang.codegen.low.Expr;
import codelang.codegen.type.Kinds;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Selects calls, returns, globals and reference counts. */
final class Effects {
  private Effects() {}

  static void callHandler(Selection out) {
    Instruction instruction = out.instruction();
    Signature callee = out.unit().function(instruction.attribute(Function.class));
    var arguments = new ArrayList<Expr>();
    for (int i = 0; i < instruction.operands().size(); i++) {
      arguments.add(out.operand(i, callee.parameter(i)));
    }
    Expr call = call(callee.name(), arguments);
    if (callee.returnsStruct()) {
      Expr answer =
          out.body()
              .locals()
              .scratch(callee.returnedType(), callee.returnedType().toLowerCase(Locale.ROOT));
      out.assign(answer, call);
      if (callee.hasStatus()) {
        out.exitUnless(Signature.statusIn(answer));
      }
      for (int i = 0; i < instruction.results().size(); i++) {
        out.result(i, callee.result(i), Signature.resultIn(answer, i));
      }
    } else if (!instruction.results().isEmpty()) {
      out.result(callee.result(0), call);
    } else if (callee.hasStatus()) {
      out.attempt(call);
    } else {
      out.run(call);
    }
  }

  static void answer(Selection out, Signature function) {
    var results = new ArrayList<Expr>();
    for (int i = 0; i < out.instruction().operands().size(); i++) {
      results.add(out.operand(i, function.result(i)));
    }
    out.body().add(function.returning(results));
  }

  static void escape(Selection out, Signature function) {
    out.assign(name("code_rt_state").dot("pending"), out.boxed(0));
    out.body().add(function.escaping());
  }

  static void particle(Selection out) {
    Native particle = out.instruction().attribute(Native.class);
    int results = out.instruction().results().size();
    Expr answer =
        out.body()
            .locals()
            .scratch("CodeRtValue", "fields" + results, "[" + Math.max(1, results) + "]");
    Expr instance =
        particle.link() < 0 ? Expr.NULL : call("code_rt_link_instance", integer(particle.link()));
    out.attempt(call(out.unit().particle(particle), instance, out.arrayFrom(0), answer));
    for (int i = 0; i < results; i++) {
      out.result(i, Repr.BOXED, answer.at(integer(i)));
    }
  }

  static void service(Selection out) {
    Service service = out.instruction().attribute(Service.class);
    List<Expr> arguments = out.operandsFrom(0, Repr.BOXED);
    if (service.link() >= 0) {
      arguments.add(0, integer(service.link()));
    }
    if (out.instruction().results().isEmpty()) {
      out.attempt(call(service.symbol(), arguments));
    } else {
      out.resultOrFailure(call(service.symbol(), arguments));
    }
  }

  static void note(Selection out) {
    List<Expr> arguments = out.operandsFrom(0, Repr.BOXED);
    arguments.add(0, out.unit().site(Objects.requireNonNull(out.instruction().site())));
    out.run(call(out.instruction().attribute(String.class), arguments));
  }

  static void enter(Selection out) {
    String className = out.instruction().attribute(String.class);
    out.attempt(
        call(
            "code_rt_enter",
            out.unit().depth(className).address(),
            out.unit().data().boxed(Constant.of(className))));
  }

  static void load(Selection out) {
    Global global = out.instruction().attribute(Global.class);
    out.result(Repr.of(global), out.unit().global(global));
  }

  static void store(Selection out) {
    Global global = out.instruction().attribute(Global.class);
    Expr variable = out.unit().global(global);
    if (out.instruction().op() == Op.STORE && global.type().mayBe(Kinds.COUNTED)) {
      out.release(global.type(), Repr.of(global), variable);
    }
    out.assign(variable, out.operand(0, Repr.of(global)));
  }

  static void retain(Selection out) {
    Repr repr = Repr.of(out.type(0));
    if (repr == Repr.ARRAY || repr == Repr.OBJECT) {
      out.run(new Expr.Postfix(out.operand(0, repr).arrow("count"), "++"));
    } else {
      out.run(
          out.callWithOperands(
              !out.isHottest()
                  ? "code_rt_keep"
                  : out.type(0).mayBe(Kinds.NUMBER) ? "code_rt_retain" : "code_rt_retain_tagged"));
    }
  }

  static void release(Selection out) {
    Repr repr = out.isHottest() ? Repr.of(out.type(0)) : Repr.BOXED;
    out.release(out.type(0), repr, out.operand(0, repr));
  }
}
