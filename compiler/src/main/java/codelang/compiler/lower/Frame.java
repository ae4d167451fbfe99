package codelang.compiler.lower;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Check;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Site;
import codelang.codegen.ir.Value;
import codelang.compiler.resolve.Variable;
import codelang.compiler.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One function being lowered: where its variables live, and the places that it may fail at. */
final class Frame {
  private final Lowering program;
  private final Builder out;
  private final @Nullable TopLevel topLevel;
  private final Map<Variable, Register> registers = new HashMap<>();
  private int siteCount;

  /** The top level is null for a handler. */
  Frame(Lowering program, Function function, @Nullable TopLevel topLevel) {
    this.program = program;
    this.topLevel = topLevel;
    out = new Builder(function);
  }

  Lowering program() {
    return program;
  }

  Builder out() {
    return out;
  }

  boolean isHandler() {
    return topLevel == null;
  }

  /** The builder, for instructions that come from this place. */
  Builder at(Span span) {
    return out.at(site(span));
  }

  Site site(Span span) {
    String owner = out.function().name();
    return new Site(
        owner,
        siteCount++,
        isHandler(),
        span.displayPath(),
        span.line(),
        span.column(),
        span::lineText);
  }

  /** Lowers {@code part} so that its failures run {@code detour} on their way out. */
  void onFailure(Runnable part, Runnable detour) {
    Block failure = out.failure();
    Block cold = out.newColdBlock();
    out.failTo(cold);
    part.run();
    out.failTo(failure);
    Block next = out.current();
    out.continueIn(cold);
    detour.run();
    out.jump(failure);
    out.continueIn(next);
  }

  Register register(Variable variable) {
    return registers.computeIfAbsent(variable, key -> out.function().newRegister(key.name()));
  }

  private boolean isGlobal(Variable variable) {
    return program.isShared(variable) || (topLevel != null && topLevel.isHandedOn(variable, this));
  }

  /** The result may be the variable's own register, so it holds only until the next assignment. */
  Value read(Variable variable, Span span, Check ifUnassigned) {
    return isGlobal(variable)
        ? load(program.global(variable), variable.name(), span, ifUnassigned)
        : register(variable);
  }

  /** Only a handler can run before the statement that assigns a global. */
  Value load(Global global, String name, Span span, Check ifUnassigned) {
    Register value = out.value(Op.LOAD, global, List.of());
    if (isHandler()) {
      at(span).perform(Op.EXPECT, ifUnassigned, value, Constant.of(name));
    }
    return value;
  }

  void write(Variable variable, Value value) {
    Showing.assigned(this, variable, value);
    if (isGlobal(variable)) {
      out.perform(Op.STORE, program.global(variable), value);
    } else {
      out.assign(register(variable), value);
    }
  }
}
