package codelang.oracle;

import static codelang.oracle.Value.Null.NULL;

import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.NativeLink;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Target;
import codelang.loader.LinkTarget;
import codelang.oracle.Value.Arr;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Runs statements and handlers. It recurses as deeply as the program and its values do. */
public final class Interpreter {
  private static final int MAX_INVOCATIONS = 64;

  /** How a statement ended. */
  private sealed interface Flow {}

  private enum Jump implements Flow {
    NEXT,
    BREAK,
    CONTINUE
  }

  private record Answer(Value value) implements Flow {}

  private final Map<String, Handler> handlers = new HashMap<>();
  private final Map<String, Integer> invocations = new HashMap<>();
  private final Set<Integer> openedLinks = new HashSet<>();
  private final Set<Stmt> reached = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Labels labels;
  private final Budget budget;
  private final Modules modules;
  private long steps;

  private Interpreter(Program program, Map<String, String> environment, long work) {
    program.handlers().forEach(handler -> handlers.put(handler.className(), handler));
    labels = new Labels(program.types());
    budget = new Budget(work);
    modules = new Modules(environment, budget);
  }

  /**
   * Runs a program.
   *
   * @param work a limit on the statements run plus the sizes of the values made
   * @throws NoVerdict past that limit, or if the program leaves the part that is modelled
   */
  public static Outcome run(Program program, Map<String, String> environment, long work) {
    var interpreter = new Interpreter(program, environment, work);
    Optional<String> failure = Optional.empty();
    try {
      interpreter.block(program.statements(), new Frame());
    } catch (Failure fatal) {
      failure = Optional.of(fatal.getMessage());
    }
    return new Outcome(
        interpreter.modules.output(), failure, interpreter.reached.size(), interpreter.steps);
  }

  private Flow block(List<Stmt> body, Frame frame) {
    for (Stmt stmt : body) {
      reached.add(stmt);
      steps++;
      budget.spend(1);
      Flow flow = control(stmt, new Evaluator(frame, labels, budget));
      if (flow != Jump.NEXT) {
        return flow;
      }
    }
    return Jump.NEXT;
  }

  private Flow control(Stmt stmt, Evaluator in) {
    if (stmt instanceof Stmt.If branch) {
      boolean taken = in.truth(branch.condition(), "if requires a boolean");
      return taken ? block(branch.body(), in.frame()) : Jump.NEXT;
    }
    if (stmt instanceof Stmt.Loop loop) {
      return loop(loop, in.frame());
    }
    if (stmt instanceof Stmt.LoopOver loop) {
      return loopOver(loop, in.evaluate(loop.container()), in.frame());
    }
    if (stmt instanceof Stmt.Break) {
      return Jump.BREAK;
    }
    if (stmt instanceof Stmt.Continue) {
      return Jump.CONTINUE;
    }
    if (stmt instanceof Stmt.Return result) {
      return new Answer(
          particle(
              in.evaluate(result.value()),
              "a handler must return a particle — an object with a '_class' field"));
    }
    if (stmt instanceof Stmt.Include include) {
      return block(include.body(), in.frame());
    }
    simple(stmt, in);
    return Jump.NEXT;
  }

  private Flow loop(Stmt.Loop loop, Frame frame) {
    while (true) {
      budget.spend(1);
      Flow flow = block(loop.body(), frame);
      if (leavesLoop(flow)) {
        return afterLoop(flow);
      }
    }
  }

  private Flow loopOver(Stmt.LoopOver loop, Value container, Frame frame) {
    if (!(container instanceof Arr || container instanceof Obj)) {
      throw new Failure("loop requires an array or object, found " + container.describe());
    }
    List<Value> values = container instanceof Obj o ? o.values() : ((Arr) container).items();
    for (int i = 0; i < values.size(); i++) {
      if (loop.key() != null) {
        Value key = container instanceof Obj o ? new Str(o.entries().get(i).key()) : new Num(i);
        frame.write(loop.key(), key);
      }
      frame.write(loop.value(), values.get(i));
      Flow flow = block(loop.body(), frame);
      if (leavesLoop(flow)) {
        return afterLoop(flow);
      }
    }
    return Jump.NEXT;
  }

  private static boolean leavesLoop(Flow flow) {
    return flow == Jump.BREAK || flow instanceof Answer;
  }

  private static Flow afterLoop(Flow flow) {
    return flow == Jump.BREAK ? Jump.NEXT : flow;
  }

  private void simple(Stmt stmt, Evaluator in) {
    if (stmt instanceof Stmt.Assign assign) {
      in.frame().write(assign.variable(), in.evaluate(assign.value()));
    } else if (stmt instanceof Stmt.AssignPart assign) {
      assignPart(assign, in);
    } else if (stmt instanceof Stmt.Assert check) {
      if (!in.truth(check.condition(), "assert requires a boolean")) {
        throw new Failure("assertion failed");
      }
    } else if (stmt instanceof Stmt.Emit emit) {
      emit(emit, in);
    } else if (stmt instanceof Stmt.LinkNative link) {
      openedLinks.add(link.link().index());
      in.frame().write(link.alias(), new Obj(List.of()));
    } else {
      throw new NoVerdict("links made at run time are not modelled");
    }
  }

  private void assignPart(Stmt.AssignPart assign, Evaluator in) {
    Value whole = in.frame().read(assign.variable());
    var keys = new ArrayList<Value>();
    for (Stmt.Step step : assign.steps()) {
      keys.add(in.indexing(() -> readPath(whole, assign.steps(), keys)).evaluate(step.key()));
    }
    Value value =
        assign.adds()
            ? Operators.add(readPath(whole, assign.steps(), keys), in.evaluate(assign.value()))
            : in.evaluate(assign.value());
    in.frame().write(assign.variable(), budget.made(Parts.replace(whole, keys, value)));
  }

  /** Reads along as many of {@code path}'s steps as there are {@code keys}. */
  private static Value readPath(Value whole, List<Stmt.Step> path, List<Value> keys) {
    Value part = whole;
    for (int i = 0; i < keys.size(); i++) {
      Value key = keys.get(i);
      part = path.get(i).dotted() ? Parts.field(part, Text.of(key)) : Parts.index(part, key);
    }
    return part;
  }

  private void emit(Stmt.Emit emit, Evaluator in) {
    Obj particle =
        particle(
            in.evaluate(emit.particle()),
            "emit requires a particle — an object with a '_class' field");
    Value answer = send(particle, emit.target(), in.frame());
    if (emit.get() instanceof Stmt.GetWhole whole) {
      in.frame().write(whole.variable(), answer);
    } else if (emit.get() instanceof Stmt.GetFields get) {
      bind(get.fields(), answer, in.frame());
    }
  }

  private static Obj particle(Value value, String demand) {
    if (value instanceof Obj object && object.has(Obj.CLASS)) {
      return object;
    }
    throw new Failure(demand + " — found " + value.describe());
  }

  private static void bind(List<Binding> fields, Value object, Frame frame) {
    fields.forEach(field -> frame.write(field.variable(), Parts.field(object, field.field())));
  }

  private Value send(Obj particle, Target target, Frame frame) {
    if (target instanceof Target.Address) {
      throw new NoVerdict("links made at run time are not modelled");
    }
    if (target instanceof Target.Native module) {
      NativeLink link = module.link();
      if (!openedLinks.contains(link.index())) {
        throw new Failure("no linked module named '" + link.alias() + "'");
      }
    }
    if (!(particle.get(Obj.CLASS) instanceof Str className)) {
      return NULL;
    }
    if (target instanceof Target.Native module) {
      if (!(module.link().module() instanceof LinkTarget.Bundled bundled)) {
        throw new NoVerdict("native modules are not modelled");
      }
      return modules.answer(bundled.name(), className.value(), particle);
    }
    if (target instanceof Target.Core) {
      return Modules.core(className.value(), particle);
    }
    Handler handler = handlers.get(className.value());
    if (handler == null
        || (target instanceof Target.Base base && base.level() != handler.level())) {
      return NULL;
    }
    return invoke(handler, particle, frame.forInvocation());
  }

  private Value invoke(Handler handler, Obj particle, Frame frame) {
    String name = handler.className();
    int running = invocations.getOrDefault(name, 0);
    if (running == MAX_INVOCATIONS) {
      return Obj.exception(
          "core",
          "handler '"
              + name
              + "' is already running 64 times — a handler that keeps re-entering itself is a loop");
    }
    invocations.put(name, running + 1);
    try {
      bind(handler.fields(), particle, frame);
      return block(handler.body(), frame) instanceof Answer answer ? answer.value() : NULL;
    } catch (Failure failure) {
      return Obj.exception("core", failure.getMessage());
    } finally {
      invocations.put(name, running);
    }
  }
}
