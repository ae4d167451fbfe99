package codelang.compiler.lower;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Cases;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import codelang.compiler.linkage.Linkage;
import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The functions that no source spells out: dispatch by class, and the ways in from outside. */
final class Entries {
  static final int ANY_LEVEL = -1;

  private final Lowering program;
  private final Map<Integer, Function> dispatchers = new HashMap<>();

  Entries(Lowering program) {
    this.program = program;
  }

  static boolean isAtLevel(Handler handler, int level) {
    return level == ANY_LEVEL || handler.level() == level;
  }

  /** The function that calls the handler, in a file of this level, for a particle's class. */
  Function dispatcher(int level) {
    Function dispatcher = dispatchers.get(level);
    if (dispatcher == null) {
      dispatcher =
          new Function(
              level == ANY_LEVEL ? "to this" : "to level " + level, Function.Role.DISPATCHER);
      dispatchers.put(level, program.add(dispatcher));
      var out = new Builder(dispatcher);
      List<Handler> handlers =
          program.handlers().stream().filter(handler -> isAtLevel(handler, level)).toList();
      dispatchIn(out, parameter(dispatcher), handlers, out::tailCall);
      out.leave(Op.RETURN, List.of(Constant.NULL));
    }
    return dispatcher;
  }

  /**
   * The runtime has a dispatcher of its own, so that what it sends does not blur the program's. The
   * classes that it is unlikely to send are in a function apart, which is not worth optimising.
   */
  void dispatch() {
    Arrivals arrivals = program.arrivals();
    var likely = new ArrayList<Handler>();
    var unlikely = new ArrayList<Handler>();
    for (Handler handler : program.handlers()) {
      if (arrivals.mayReach(handler)) {
        (arrivals.areLikelyToReach(handler) ? likely : unlikely).add(handler);
      }
    }
    Builder out = entry(Program.DISPATCH, List.of(Type.ANY));
    Value particle = out.function().parameters().get(0);
    dispatchIn(out, particle, likely, (callee, fields) -> answer(out, callee, fields));
    if (unlikely.isEmpty()) {
      out.leave(Op.RETURN, List.of(Constant.NULL));
      return;
    }
    var rest = new Builder(program.add(new Function("to the unlikely", Function.Role.DISPATCHER)));
    dispatchIn(
        rest,
        parameter(rest.function()),
        unlikely,
        (callee, fields) -> answer(rest, callee, fields));
    rest.leave(Op.RETURN, List.of(Constant.NULL));
    Block seldom = out.newColdBlock();
    out.jump(seldom);
    out.continueIn(seldom);
    answer(out, rest.function(), List.of(particle));
  }

  /** Goes on in the block for any other class. */
  private void dispatchIn(
      Builder out, Value particle, List<Handler> handlers, BiConsumer<Function, List<Value>> call) {
    var targets = new ArrayList<Block>();
    for (int i = 0; i <= handlers.size(); i++) {
      targets.add(out.newBlock());
    }
    out.choose(
        Op.DISPATCH,
        new Cases(handlers.stream().map(Handler::className).toList()),
        particle,
        targets);
    for (int i = 0; i < handlers.size(); i++) {
      out.continueIn(targets.get(i));
      call.accept(program.function(handlers.get(i)), fields(out, particle, handlers.get(i)));
    }
    out.continueIn(targets.get(handlers.size()));
  }

  private static List<Value> fields(Builder out, Value particle, Handler handler) {
    var fields = new ArrayList<Value>();
    for (Binding field : handler.fields()) {
      fields.add(out.certain(Op.FIELD, particle, Constant.of(field.field())));
    }
    return fields;
  }

  void trace(Handler hook) {
    Builder out = entry(Program.TRACE, List.of(Type.of(Kinds.OBJECT)));
    answer(out, program.function(hook), fields(out, out.function().parameters().get(0), hook));
  }

  /** An entry that takes a handler's fields. C passes a labelled scalar as just that kind. */
  void typed(String name, Handler handler) {
    var types = new ArrayList<Type>();
    for (Binding field : handler.fields()) {
      types.add(
          Linkage.scalarLabel(field)
              .map(label -> Type.of(Labels.kinds(program.label(label))))
              .orElse(Type.ANY));
    }
    Builder out = entry(name, types);
    answer(out, program.function(handler), List.copyOf(out.function().parameters()));
  }

  void exports(List<Variable> variables) {
    Builder out = entry(Program.EXPORTS, List.of());
    var literal = new Literal(new ArrayList<>(), new ArrayList<>());
    for (Variable variable : variables) {
      literal.keys().add(Constant.of(variable.name()));
      literal.values().add(out.value(Op.LOAD, program.global(variable), List.of()));
    }
    out.leave(Op.RETURN, List.of(literal.make(out)));
  }

  private Builder entry(String name, List<Type> parameters) {
    Function entry = program.add(new Function(name, Function.Role.ENTRY));
    entry.setEntryTypes(parameters);
    parameters.forEach(type -> parameter(entry));
    return new Builder(entry);
  }

  private static Register parameter(Function function) {
    Register parameter = function.newRegister();
    function.parameters().add(parameter);
    return parameter;
  }

  /** The runtime takes a failure as just another answer. */
  private static void answer(Builder out, Function callee, List<Value> arguments) {
    Consumer<Register> give = answer -> out.leave(Op.RETURN, List.of(answer));
    give.accept(out.call(Op.CALL, callee, arguments, 1, give).get(0));
  }
}
