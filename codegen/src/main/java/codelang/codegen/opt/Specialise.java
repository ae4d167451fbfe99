package codelang.codegen.opt;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.ir.Cloner;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Copies a handler for each class of arguments that it is called with. Inference has one type for a
 * parameter and unifies the containers that meet there, so a helper that is used on two kinds of
 * array would otherwise cost every user of either its types.
 *
 * <p>Each call of such a handler gets a copy. After inference, the copies whose parameters came out
 * alike are merged again.
 *
 * <pre>
 * %2 = call[Swap] numbers%0          %2 = call[Swap] numbers%0
 * %3 = call[Swap] names%1       =>   %3 = call[Swap'2] names%1
 * %5 = call[Swap] sizes%4            %5 = call[Swap] sizes%4
 * </pre>
 */
public final class Specialise {
  /** In instructions: of one handler, and of all the copies that are tried. */
  private static final int LARGEST = 150;

  private static final int BUDGET = 4000;
  private static final int MOST_COPIES_KEPT = 4;

  /** How far into a parameter its class looks. */
  private static final int DEPTH = 2;

  private final ProgramContext program;
  private final Map<Function, List<Instruction>> calls = new HashMap<>();

  /** For each handler that was copied, its versions, each with the one call that goes to it. */
  private final Map<Function, Map<Function, Instruction>> versions = new LinkedHashMap<>();

  private int spent;

  private Specialise(ProgramContext program) {
    this.program = program;
  }

  public static void run(ProgramContext program) {
    HostContexts.separate(program);
    var pass = new Specialise(program);
    CallGraph graph = CallGraph.ofDirectCalls(program.ir());
    List<Function> order = graph.calleesFirst();
    for (int i = order.size() - 1; i >= 0; i--) {
      Function function = order.get(i);
      if (!graph.isRecursive(function) && isPolymorphic(function)) {
        pass.copyForEachCall(function);
      }
      pass.noteCalls(function);
    }
    if (!pass.versions.isEmpty()) {
      program.signaturesChanged();
      program.inferTypes(true);
      pass.versions.forEach(pass::mergeAlike);
      program.signaturesChanged();
      // Each copy was inferred for one call, so its types are not yet true of the others.
      PropagateTypes.afresh(program);
    }
  }

  private void noteCalls(Function caller) {
    for (Instruction call : caller.instructions(Op.CALL)) {
      calls.computeIfAbsent(call.attribute(Function.class), key -> new ArrayList<>()).add(call);
    }
  }

  private static boolean isPolymorphic(Function function) {
    return function.size() <= LARGEST
        && function.parameters().stream().anyMatch(parameter -> isMixed(parameter.type(), DEPTH));
  }

  private static boolean isMixed(Type type, int depth) {
    int kinds = type.likely() & ~Kinds.NULL;
    return (kinds != 0 && !Kinds.isSingle(kinds))
        || origins(type).size() > 1
        || (depth > 0
            && type.mayBe(Kinds.ARRAY)
            && isMixed(type.arrays().elements().type(), depth - 1));
  }

  /**
   * The literals that its records grew from. Particles of several classes are meant to be mixed.
   */
  private static Set<String> origins(Type type) {
    var origins = new TreeSet<String>();
    type.records()
        .forEach(
            record ->
                origins.add(
                    record.shape().className() != null ? "particle" : record.origin().toString()));
    return origins;
  }

  private void copyForEachCall(Function function) {
    List<Instruction> sites = calls.getOrDefault(function, List.of());
    int cost = function.size() * (sites.size() - 1);
    if (sites.size() < 2 || spent + cost > BUDGET) {
      return;
    }
    spent += cost;
    var own = new LinkedHashMap<>(Map.of(function, sites.get(0)));
    List<Function> all = program.ir().functions();
    for (Instruction call : sites.subList(1, sites.size())) {
      Function copy = Cloner.copy(function, function.name() + "'" + (own.size() + 1));
      all.add(all.indexOf(function) + own.size(), copy);
      own.put(copy, call);
      call.redirectCall(copy);
      noteCalls(copy);
    }
    versions.put(function, own);
  }

  /**
   * A copy may have been made for a call in a copy that is merged away. That call goes with it, and
   * the copy stays only if another call is sent to it.
   */
  private void mergeAlike(Function original, Map<Function, Instruction> copies) {
    var kept = new HashMap<String, Function>();
    copies.forEach(
        (copy, call) -> {
          String signature =
              copy.parameters().stream()
                  .map(parameter -> classOf(parameter.type(), DEPTH))
                  .collect(Collectors.joining(", "));
          if (kept.size() < MOST_COPIES_KEPT) {
            kept.putIfAbsent(signature, copy);
          }
          call.redirectCall(kept.getOrDefault(signature, original));
        });
  }

  private static String classOf(Type type, int depth) {
    String elements =
        depth > 0 && type.mayBe(Kinds.ARRAY) ? classOf(type.arrays().element(), depth - 1) : "";
    return (Kinds.whole(type.kinds()) & ~Kinds.NULL) + "[" + elements + "]" + origins(type);
  }
}
