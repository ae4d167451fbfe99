package codelang.codegen.emit;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Native;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Service;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** The C for calls, globals and reference counts. */
final class Effects {
  private final Body out;
  private final Instruction instruction;

  Effects(Body out, Instruction instruction) {
    this.out = out;
    this.instruction = instruction;
  }

  void call() {
    Signature callee = out.unit().function(instruction.attribute(Function.class));
    var arguments = new StringJoiner(", ");
    for (int i = 0; i < instruction.operands().size(); i++) {
      arguments.add(out.operand(i, callee.parameter(i)));
    }
    String call = C.call(callee.name(), arguments.toString());
    if (instruction.results().isEmpty() && !(callee.hasStatus() && instruction.hasExit())) {
      out.run(call);
      return;
    }
    out.nest(
        "scope",
        "",
        () -> {
          out.assign(callee.declareReturned("answer"), call);
          if (callee.hasStatus()) {
            out.exitUnless(callee.statusOf("answer"));
          }
          for (int i = 0; i < instruction.results().size(); i++) {
            out.result(i, callee.result(i), callee.resultOf("answer", i));
          }
        });
  }

  void particle() {
    Native particle = instruction.attribute(Native.class);
    int count = Math.max(1, instruction.results().size());
    out.scratch("CodeRtValue", "answer" + count + "[" + count + "]");
    String answer = "answer" + count;
    String instance =
        particle.link() < 0 ? "NULL" : C.call("code_rt_link_instance", "" + particle.link());
    attempt(C.call(out.unit().particle(particle), instance, C.values(out.boxedFrom(0)), answer));
    for (int i = 0; i < instruction.results().size(); i++) {
      out.result(i, Repr.BOXED, answer + "[" + i + "]");
    }
  }

  void service() {
    Service service = instruction.attribute(Service.class);
    List<String> arguments = out.boxedFrom(0);
    if (service.link() >= 0) {
      arguments.add(0, "" + service.link());
    }
    String call = C.call(service.symbol(), String.join(", ", arguments));
    if (instruction.results().isEmpty()) {
      attempt(call);
    } else {
      out.resultOrFailure(call);
    }
  }

  void note() {
    List<String> arguments = out.boxedFrom(0);
    arguments.add(0, out.unit().site(Objects.requireNonNull(instruction.site())));
    out.run(C.call(instruction.attribute(String.class), String.join(", ", arguments)));
  }

  private void attempt(String call) {
    if (instruction.hasExit()) {
      out.exitUnless(call);
    } else {
      out.run(call);
    }
  }

  void enter() {
    String className = instruction.attribute(String.class);
    attempt(
        C.call(
            "code_rt_enter",
            "&" + out.unit().depth(className),
            out.unit().data().boxed(Constant.of(className))));
  }

  void load() {
    Global global = instruction.attribute(Global.class);
    out.result(Repr.of(global), out.unit().global(global));
  }

  void store() {
    Global global = instruction.attribute(Global.class);
    String name = out.unit().global(global);
    if (instruction.op() == Op.STORE && global.type().mayBe(Kinds.COUNTED)) {
      Releases.release(out, global.type(), Repr.of(global), name);
    }
    out.assign(name, out.operand(0, Repr.of(global)));
  }

  void retain() {
    Repr repr = Repr.of(instruction.operand(0).type());
    boolean isBlock = repr == Repr.ARRAY || repr == Repr.OBJECT;
    out.run(isBlock ? out.operand(0, repr) + "->count++" : out.callWithOperands("code_rt_retain"));
  }

  void release() {
    Type type = instruction.operand(0).type();
    Releases.release(out, type, Repr.of(type), out.operand(0, Repr.of(type)));
  }
}
