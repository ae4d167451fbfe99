package codelang.compiler.lower;

import codelang.codegen.Backend;
import codelang.codegen.DebugInfo;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Label;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Site;
import codelang.codegen.type.Packings;
import codelang.compiler.check.AnswerUses;
import codelang.compiler.linkage.Artifact;
import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.NativeLink;
import codelang.compiler.resolve.Variable;
import codelang.loader.bundled.BundledModules;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lowers a whole program, and holds what its functions share. */
final class Lowering {
  private final codelang.compiler.resolve.Program source;
  private final Artifact artifact;
  private final boolean optimised;
  private final boolean showsVariables;
  private final boolean coverage;
  private final List<Function> functions = new ArrayList<>();
  private final Map<String, Handler> handlers = new LinkedHashMap<>();
  private final Map<String, Function> handlerFunctions = new HashMap<>();
  private final Map<Object, Global> globals = new LinkedHashMap<>();
  private final Map<String, Integer> globalNames = new HashMap<>();
  private final BundledModules modules = new BundledModules();
  private final LikelyModules likelyModules;
  private final Drains drains = new Drains();
  private final Labels labels;
  private final AnswerUses answerUses;
  private final Entries entries = new Entries(this);
  private final @Nullable Handler traceHook;
  private final Arrivals arrivals = new Arrivals();

  Lowering(
      codelang.compiler.resolve.Program source,
      Artifact artifact,
      Backend.Options options,
      boolean coverage) {
    this.source = source;
    this.artifact = artifact;
    optimised = options.optimise();
    showsVariables = options.debugInfo() == DebugInfo.VARIABLES;
    this.coverage = coverage;
    likelyModules = new LikelyModules(source, modules);
    labels = new Labels(source.types());
    answerUses = AnswerUses.of(source);
    Handler hook = null;
    for (Handler handler : source.handlers()) {
      handlers.put(handler.className(), handler);
      var function = new Function(handler.className(), Function.Role.HANDLER);
      handler
          .fields()
          .forEach(
              field -> function.parameters().add(function.newRegister(field.variable().name())));
      handlerFunctions.put(handler.className(), add(function));
      hook = handler.isTraceHook() && artifact.runsAsProgram() ? handler : hook;
    }
    traceHook = hook;
  }

  /** The typed handlers each get an entry that takes their fields. */
  Program run(List<Handler> typed) {
    for (Handler handler : source.handlers()) {
      lowerHandler(handler);
    }
    if (traceHook != null) {
      drains.noteCall(function(traceHook));
    }
    new TopLevel(this).lower(source.statements());
    if (isLibrary()) {
      arrivals.expectAny();
    }
    if (!arrivals.areNone()) {
      entries.dispatch();
    }
    if (isLibrary() && !source.exports().isEmpty()) {
      entries.exports(source.exports());
    }
    if (traceHook != null) {
      entries.trace(traceHook);
    }
    for (int i = 0; i < typed.size(); i++) {
      entries.typed("code_rt_entry_" + i, typed.get(i));
    }
    return new Program(
        functions,
        new ArrayList<>(globals.values()),
        List.copyOf(handlers.keySet()),
        new LinkedHashSet<>(),
        new ArrayList<>(),
        new Packings(),
        isLibrary());
  }

  private void lowerHandler(Handler handler) {
    var frame = new Frame(this, function(handler), null);
    Site header = frame.site(handler.span());
    Builder out = frame.out().at(header);
    out.function().setHeader(header);
    out.perform(Op.ENTER, handler.className());
    out.failTo(null); // A handler that did not start has no count to undo, so its exit is its own.
    reach(out);
    List<Binding> fields = handler.fields();
    for (int i = 0; i < fields.size(); i++) {
      out.assign(frame.register(fields.get(i).variable()), out.function().parameters().get(i));
    }
    new Statements(frame).lower(handler.body());
    out.leave(Op.RETURN, List.of(Constant.NULL));
  }

  /** Marks the start of a statement or a handler, at the builder's current place. */
  void reach(Builder out) {
    if (coverage) {
      out.perform(Op.NOTE, "code_rt_reached");
    }
  }

  Function add(Function function) {
    functions.add(function);
    return function;
  }

  Collection<Handler> handlers() {
    return handlers.values();
  }

  @Nullable Handler handler(String className) {
    return handlers.get(className);
  }

  Function function(Handler handler) {
    return Objects.requireNonNull(handlerFunctions.get(handler.className()));
  }

  Entries entries() {
    return entries;
  }

  AnswerUses answerUses() {
    return answerUses;
  }

  BundledModules modules() {
    return modules;
  }

  LikelyModules likelyModules() {
    return likelyModules;
  }

  Label label(codelang.compiler.resolve.Label label) {
    return labels.lower(label);
  }

  Artifact artifact() {
    return artifact;
  }

  boolean isLibrary() {
    return artifact != Artifact.EXECUTABLE;
  }

  boolean isOptimised() {
    return optimised;
  }

  boolean showsVariables() {
    return showsVariables;
  }

  boolean isTraced() {
    return traceHook != null;
  }

  Drains drains() {
    return drains;
  }

  Arrivals arrivals() {
    return arrivals;
  }

  /** Whether a variable lives in a global wherever it is used. */
  boolean isShared(Variable variable) {
    return variable.isUsedByHandler() || (isLibrary() && source.exports().contains(variable));
  }

  Global global(Variable variable) {
    return global(variable, variable.name());
  }

  /** A global that is assigned once a link has run. */
  Global linked(NativeLink link) {
    return global(link.index(), "link " + link.alias());
  }

  private Global global(Object key, String name) {
    Global global = globals.get(key);
    if (global == null) {
      int uses = globalNames.merge(name, 1, Integer::sum);
      global = new Global(uses == 1 ? name : name + "'" + uses);
      globals.put(key, global);
    }
    return global;
  }
}
