package codelang.oracle;

import static codelang.oracle.Value.Null.NULL;

import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Target;
import codelang.oracle.Value.Arr;
import codelang.oracle.Value.Entry;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
  private final Frame topLevel = new Frame();
  private final Pushes pushes = new Pushes();
  private final World world;
  private final Budget budget;
  private final Labels labels;
  private final Links links;
  private final Core core;

  private Interpreter(Program program, World world, boolean isLibrary) {
    program.handlers().forEach(handler -> handlers.put(handler.className(), handler));
    this.world = world;
    budget = world.budget;
    labels = new Labels(program.types());
    links = new Links(world, pushes);
    core = new Core(isLibrary);
  }

  /**
   * Runs a program.
   *
   * @param libraries the source of each library that it may link, by the name of the built file
   * @param work a limit on the statements run plus the sizes of the values made
   * @throws NoVerdict past that limit, or if the program leaves the part that is modelled
   */
  public static Outcome run(
      Program program, Map<String, Program> libraries, Map<String, String> environment, long work) {
    var world = new World(libraries, environment, work);
    var interpreter = new Interpreter(program, world, false);
    try {
      interpreter.file(program.statements());
      interpreter.deliverPushes(true);
      return world.outcome(Optional.empty());
    } catch (Failure fatal) {
      return world.outcome(Optional.of(fatal.message()));
    }
  }

  /** Runs a library's top level, whose moment is not fixed, and so must not show. */
  static Recipient startLibrary(Program library, World world) {
    var interpreter = new Interpreter(library, world, true);
    int printed = world.printed();
    try {
      interpreter.file(library.statements());
    } catch (Failure fatal) {
      throw new NoVerdict("a library does not start");
    }
    if (world.printed() > printed) {
      throw new NoVerdict("a library prints as it starts");
    }
    return interpreter::dispatch;
  }

  private void file(List<Stmt> statements) {
    for (Stmt stmt : statements) {
      block(List.of(stmt), topLevel);
      deliverPushes(false);
    }
  }

  private Flow block(List<Stmt> body, Frame frame) {
    for (Stmt stmt : body) {
      world.step(stmt);
      if (!frame.inHandler()) {
        pushes.requireNoRace();
      }
      Flow flow = control(stmt, new Evaluator(frame, labels, budget));
      if (flow != Jump.NEXT) {
        return flow;
      }
    }
    return Jump.NEXT;
  }

  /** Runs one turn of a loop. */
  private Flow turn(List<Stmt> body, Frame frame) {
    Flow flow = block(body, frame);
    if (!frame.inHandler() && !leavesLoop(flow)) {
      deliverPushes(false);
    }
    return flow;
  }

  private void deliverPushes(boolean ended) {
    pushes.deliver(
        ended,
        push -> {
          String className = Text.of(push.particle().get(Obj.CLASS));
          Value answer = dispatch(className, push.particle());
          if (handlers.containsKey(className)) {
            trace(push.from(), push.particle());
          }
          return answer;
        });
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
      file(include.body());
      return Jump.NEXT;
    }
    simple(stmt, in);
    return Jump.NEXT;
  }

  private Flow loop(Stmt.Loop loop, Frame frame) {
    while (true) {
      budget.spend(1);
      Flow flow = turn(loop.body(), frame);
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
      Flow flow = turn(loop.body(), frame);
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
      links.open(link.link());
      in.frame().write(link.alias(), new Obj(List.of()));
    } else if (stmt instanceof Stmt.Link link) {
      in.frame().write(link.address(), links.open(in.evaluate(link.path())));
    } else {
      links.close(in.evaluate(((Stmt.Unlink) stmt).address()));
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
    Recipient recipient = recipient(emit.target(), in.frame());
    Value answer =
        particle.get(Obj.CLASS) instanceof Str name
            ? recipient.answer(name.value(), particle)
            : NULL;
    if (!in.frame().inHandler() && !(emit.target() instanceof Target.Core)) {
      trace("this", particle);
    }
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

  private Recipient recipient(Target target, Frame frame) {
    if (target instanceof Target.Address address) {
      return links.at(frame.read(address.variable()));
    }
    if (target instanceof Target.Native module) {
      return links.of(module.link());
    }
    if (target instanceof Target.Base base) {
      return (className, particle) -> {
        Handler handler = handlers.get(className);
        return handler != null && handler.level() == base.level()
            ? invoke(handler, particle)
            : NULL;
      };
    }
    return target instanceof Target.Core ? core : this::dispatch;
  }

  private Value dispatch(String className, Obj particle) {
    Handler handler = handlers.get(className);
    return handler == null ? NULL : invoke(handler, particle);
  }

  /** Tells the program's Trace handler of an interaction. Only its root is modelled. */
  private void trace(String from, Obj particle) {
    Handler hook = handlers.get("Trace");
    if (hook == null || !hook.isTraceHook() || core.inLibrary()) {
      return;
    }
    if (!(particle.get(Obj.CLASS) instanceof Str className)
        || !hook.fields().stream().allMatch(binding -> binding.field().equals("root"))) {
      throw new NoVerdict("the trace is not modelled");
    }
    var root =
        new Obj(
            List.of(
                new Entry("from", new Str(from)),
                new Entry("class", className),
                new Entry("particle", particle),
                new Entry("program", new Str(World.UNSPECIFIED))));
    invoke(hook, Obj.particle("Trace", new Entry("root", root)));
  }

  private Value invoke(Handler handler, Obj particle) {
    Frame frame = topLevel.forInvocation();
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
      return Obj.exception("core", failure.message());
    } finally {
      invocations.put(name, running);
    }
  }
}
