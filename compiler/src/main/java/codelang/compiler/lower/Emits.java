package codelang.compiler.lower;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Check;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Service;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Shape;
import codelang.compiler.linkage.Artifact;
import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.NativeLink;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Target;
import codelang.loader.LinkTarget;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.Particle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lowers one emit. A particle written as a literal goes to its recipient as separate fields. Each
 * way that an answer can come takes it on its own, so that a usual one need never be made.
 */
final class Emits {
  private static final Service CORE = new Service("code_rt_core_emit", -1, false);
  private static final Service TRACE_BEGIN = new Service("code_rt_trace_begin", -1, false);

  private final Frame frame;
  private final Lowering program;
  private final Builder out;
  private final Failures failures;
  private final Stmt.Emit emit;
  private final Block after;
  private final boolean traced;

  /** The particle is a literal of a constant class, or else a value. */
  private @Nullable Literal literal;

  private @Nullable String className;
  private Value value = Constant.NULL;

  Emits(Frame frame, Expressions expressions, Stmt.Emit emit) {
    this.frame = frame;
    this.emit = emit;
    program = frame.program();
    out = frame.out();
    failures = new Failures(frame);
    after = out.newBlock();
    traced = program.isTraced() && !(emit.target() instanceof Target.Core);
    if (emit.particle() instanceof Expr.ObjectLiteral object) {
      Literal entries = expressions.entries(object);
      Shape shape = entries.shape();
      className = shape == null ? null : shape.className();
      if (className != null) {
        literal = entries;
        return;
      }
      value = entries.make(out);
    } else {
      value = expressions.value(emit.particle());
    }
    expressions.expectParticle(emit.particle(), value, Check.EMIT, emit.particle().span());
  }

  private Value particle() {
    return literal == null ? value : literal.make(out);
  }

  void lower() {
    Target target = emit.target();
    frame.at(emit.span());
    if (target instanceof Target.Core) {
      toCore();
    } else if (target instanceof Target.Native module) {
      begin("module:" + module.link().alias());
      toLink(module.link());
    } else if (target instanceof Target.Address address) {
      begin("module:" + address.variable().name());
      toAddress(address);
    } else {
      begin(target instanceof Target.Base ? "base" : "this");
      toHandler(target instanceof Target.Base base ? base.level() : Entries.ANY_LEVEL);
    }
    out.continueIn(after);
  }

  private void toHandler(int level) {
    Function callee = null;
    var arguments = new ArrayList<Value>();
    Handler handler = className == null ? null : program.handler(className);
    if (literal == null) {
      callee = program.entries().dispatcher(level);
      arguments.add(value);
    } else if (handler != null && Entries.isAtLevel(handler, level)) {
      callee = program.function(handler);
      program.arrivals().noteDirectEmit(handler);
      for (Binding field : handler.fields()) {
        arguments.add(literal.field(field.field(), Constant.NULL));
      }
    }
    answer(
        callee == null
            ? Constant.NULL
            : out.call(Op.CALL, callee, arguments, 1, this::exception).get(0));
  }

  private void toCore() {
    if (literal != null && "Length".equals(className) && program.isOptimised()) {
      Value length =
          Intrinsics.length(
              out,
              literal,
              Kinds.ARRAY | Kinds.STRING,
              () -> {
                out.add(Op.SERVICE, CORE, List.of(particle()), 1, null).forEach(this::refusal);
              });
      answer(result(length));
    } else {
      anyAnswer(out.add(Op.SERVICE, CORE, List.of(particle()), 1, null).get(0));
    }
  }

  /** Takes an answer of core that is known to be an Exception. */
  private void refusal(Value exception) {
    var fields = new ArrayList<Value>();
    fields.add(Constant.of("core"));
    fields.add(
        out.certain(
            Op.JOIN, Constant.of(""), out.certain(Op.FIELD, exception, Constant.of("message"))));
    fields.add(Constant.NULL);
    exception(Literal.of(Shape.EXCEPTION, fields).make(out));
  }

  private Value result(Value field) {
    return Literal.of(Shape.particle(className + "Result", List.of("value")), List.of(field))
        .make(out);
  }

  /**
   * A particle that looks meant for a bundled module is called directly if that is what is linked.
   */
  private void toAddress(Target.Address address) {
    Value linked = failing(() -> frame.read(address.variable(), emit.span(), Check.LINKED));
    frame.at(emit.span());
    if (literal != null && className != null && program.isOptimised()) {
      callIfLikely(linked, address.variable().name(), className, literal);
    }
    var send = new Service("code_rt_address_emit", -1, true);
    anyAnswer(
        failing(() -> frame.at(emit.span()).value(Op.SERVICE, send, List.of(linked, particle()))));
  }

  private void callIfLikely(Value linked, String variable, String sentClass, Literal sent) {
    BundledModule likely = program.likelyModules().recipient(variable, sentClass, sent);
    if (likely != null) {
      Value isLinked = out.value(Op.IS_LINK_TO, likely.moduleSymbol(), List.of(linked));
      callIf(isLinked, likely.name(), likely.particle(sentClass).orElseThrow(), -1, sent);
    }
  }

  /**
   * Calls a particle directly if a test holds, and goes on in a cold block for when it does not.
   */
  private void callIf(
      Value test, @Nullable String bundled, Particle contract, int link, Literal sent) {
    Block direct = out.newBlock();
    Block other = out.newColdBlock();
    out.branch(test, direct, other);
    out.continueIn(direct);
    call(bundled, contract, link, sent);
    out.continueIn(other);
  }

  private void toLink(NativeLink link) {
    BundledModule module = link.contract(program.modules()).orElse(null);
    boolean isBundled = link.module() instanceof LinkTarget.Bundled;
    Particle contract =
        module == null || className == null ? null : module.particle(className).orElse(null);
    if (module != null
        && (contract == null ? module.pushes() : contract.effect() == Particle.Effect.PUSHES)) {
      program.arrivals().expectFrom(module, contract, emit.particle());
      program.drains().noteStart(frame);
    }
    // A host may stand in for a bundled module, and other code may call back into a library.
    boolean mayReenter =
        isBundled
            ? program.artifact() == Artifact.SHARED && module != null && !module.pure()
            : program.isLibrary() && (contract == null || !contract.pure());
    if (isBundled && mayReenter && contract != null && literal != null && program.isOptimised()) {
      var ask = new Service("code_rt_link_is_bundled", link.index(), false);
      Value isOwn =
          out.value(Op.EQUAL, out.add(Op.SERVICE, ask, List.of(), 1, null).get(0), Constant.TRUE);
      callIf(isOwn, null, contract, link.index(), literal);
    }
    if (module == null || contract == null || literal == null || mayReenter) {
      var send = new Service("code_rt_link_emit", link.index(), mayReenter);
      anyAnswer(failing(() -> out.value(Op.SERVICE, send, List.of(particle()))));
      return;
    }
    failing(() -> frame.load(program.linked(link), link.alias(), emit.span(), Check.LINKED));
    call(isBundled ? module.name() : null, contract, link.index(), literal);
  }

  /** Calls a particle by its contract. The name is that of its module, if that is a bundled one. */
  private void call(@Nullable String bundled, Particle contract, int link, Literal sent) {
    var call = new ParticleCall(out, contract, link, sent);
    Value inline =
        !program.isOptimised() || bundled == null
            ? null
            : Intrinsics.lower(
                out,
                bundled,
                contract,
                sent,
                () -> {
                  call.lower(this::exception);
                  out.leave(Op.UNREACHABLE, List.of());
                });
    if (contract.answer().isEmpty()) {
      anyAnswer(call.lower(this::exception));
    } else {
      answer(inline == null ? call.lower(this::exception) : result(inline));
    }
  }

  private void begin(String target) {
    if (traced) {
      out.add(Op.SERVICE, TRACE_BEGIN, List.of(Constant.of(target), particle()), 0, null);
    }
  }

  /** Only the end of an emit outside any handler can run the Trace handler. */
  private void end(Value answer) {
    if (traced) {
      out.add(
          Op.SERVICE,
          new Service("code_rt_trace_end", -1, !frame.isHandler()),
          List.of(answer),
          0,
          null);
    }
  }

  /** Lowers a part of the emit that may itself fail, which a trace must hear of. */
  private Value failing(Supplier<Value> part) {
    if (!traced) {
      return part.get();
    }
    var result = new ArrayList<Value>();
    frame.onFailure(() -> result.add(part.get()), () -> end(Constant.Simple.ABSENT));
    return result.get(0);
  }

  private void exception(Value exception) {
    failures.failed(emit, exception);
    answer(exception);
  }

  /** Takes an answer that may or may not be an Exception. */
  private void anyAnswer(Value answer) {
    failures.answered(emit, answer);
    answer(answer);
  }

  private void answer(Value answer) {
    end(answer);
    if (emit.get() instanceof Stmt.GetWhole whole) {
      frame.write(whole.variable(), answer);
    } else if (emit.get() instanceof Stmt.GetFields get) {
      for (Binding field : get.fields()) {
        frame.write(
            field.variable(),
            frame.at(field.span()).value(Op.FIELD, answer, Constant.of(field.field())));
      }
    }
    out.jump(after);
  }
}
