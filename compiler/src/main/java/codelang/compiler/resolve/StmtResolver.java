package codelang.compiler.resolve;

import codelang.compiler.diagnostic.Spelling;
import codelang.compiler.syntax.BinaryOperator;
import codelang.compiler.syntax.Edition;
import codelang.compiler.syntax.Name;
import codelang.compiler.syntax.StmtNode;
import codelang.compiler.syntax.Token;
import codelang.loader.bundled.BundledModules;
import java.util.ArrayList;
import java.util.List;

/** Resolves one file's handlers and ordinary statements, in text order. */
final class StmtResolver {
  private final int level;
  private final Scope scope;
  private final NativeLinks nativeLinks;
  private final Refusals refusals;
  private final ExprResolver expressions;

  StmtResolver(int level, Scope scope, Types types, NativeLinks nativeLinks, Refusals refusals) {
    this.level = level;
    this.scope = scope;
    this.nativeLinks = nativeLinks;
    this.refusals = refusals;
    this.expressions = new ExprResolver(scope, types, refusals);
  }

  /** A handler is resolved where it stands, so it sees just the variables above it. */
  Handler handler(StmtNode.Handler node) {
    scope.setInHandler(true);
    int opened = scope.open();
    List<Binding> fields = bindings(node.fields());
    List<Stmt> body = statements(node.body());
    scope.close(opened);
    scope.setInHandler(false);
    String className = node.className().text();
    boolean isTraceHook = className.equals("Trace") && scope.edition() == Edition.TWO;
    return new Handler(node.span(), className, level, fields, body, isTraceHook);
  }

  Stmt statement(StmtNode node) {
    if (node instanceof StmtNode.Assign assign) {
      return assign(assign);
    } else if (node instanceof StmtNode.AssignPart assign) {
      return assignPart(assign);
    } else if (node instanceof StmtNode.Let let) {
      Expr value = expressions.resolve(let.value());
      return new Stmt.Assign(node.span(), scope.introduce(let.name()), true, null, value);
    } else if (node instanceof StmtNode.Emit emit) {
      Expr particle = expressions.resolve(emit.particle());
      return new Stmt.Emit(node.span(), particle, target(emit), get(emit));
    } else if (node instanceof StmtNode.If branch) {
      return new Stmt.If(node.span(), expressions.resolve(branch.condition()), body(node));
    } else if (node instanceof StmtNode.Loop loop) {
      return loop(loop);
    } else if (node instanceof StmtNode.Assert check) {
      return new Stmt.Assert(node.span(), expressions.resolve(check.condition()));
    } else if (node instanceof StmtNode.Return exit) {
      return new Stmt.Return(node.span(), expressions.resolve(exit.value()));
    } else if (node instanceof StmtNode.Break) {
      return new Stmt.Break(node.span());
    } else if (node instanceof StmtNode.Continue) {
      return new Stmt.Continue(node.span());
    } else if (node instanceof StmtNode.Link link) {
      Expr path = expressions.resolve(link.path());
      return new Stmt.Link(node.span(), path, scope.introduce(link.alias()));
    } else if (node instanceof StmtNode.Unlink unlink) {
      return new Stmt.Unlink(node.span(), expressions.resolve(unlink.address()));
    }
    return refused(node);
  }

  /** The parser has refused this statement. Its body is resolved only for the errors in it. */
  private Stmt refused(StmtNode node) {
    if (node instanceof StmtNode.Broken broken) {
      scope.doubt(broken.names());
    } else if (node instanceof StmtNode.Handler misplaced) {
      scope.doubt(misplaced.fields().stream().map(field -> field.variable().text()).toList());
    }
    return new Stmt.Loop(node.span(), body(node));
  }

  private List<Stmt> body(StmtNode owner) {
    int opened = scope.open();
    List<Stmt> body = statements(owner.body());
    scope.close(opened);
    return body;
  }

  private List<Stmt> statements(List<StmtNode> nodes) {
    var statements = new ArrayList<Stmt>(nodes.size());
    for (StmtNode node : nodes) {
      statements.add(statement(node));
    }
    return List.copyOf(statements);
  }

  private Stmt assign(StmtNode.Assign node) {
    Name name = node.name();
    Annotation annotation = expressions.annotation(node.label());
    Expr value = expressions.resolve(node.value());
    boolean introduces =
        scope.edition() == Edition.TWO && !node.adds() && scope.find(name.text()) == null;
    Variable variable = introduces ? scope.introduce(name) : assigned(name);
    if (node.adds()) {
      var old = new Expr.Read(name.span(), variable);
      value = new Expr.Binary(node.span(), BinaryOperator.ADD, old, value);
    }
    return new Stmt.Assign(node.span(), variable, introduces, annotation, value);
  }

  private Stmt assignPart(StmtNode.AssignPart node) {
    Variable variable = assigned(node.name());
    var steps = new ArrayList<Stmt.Step>();
    for (StmtNode.Step step : node.steps()) {
      steps.add(new Stmt.Step(step.span(), expressions.index(step.key()), step.dotted()));
    }
    Expr value = expressions.resolve(node.value());
    return new Stmt.AssignPart(node.span(), variable, List.copyOf(steps), node.adds(), value);
  }

  private Variable assigned(Name name) {
    String keyword = scope.edition() == Edition.ONE ? "let " : "";
    return scope.require(name, "introduce it first: " + keyword + name.text() + " = …");
  }

  private Stmt loop(StmtNode.Loop node) {
    StmtNode.Iteration iteration = node.iteration();
    if (iteration == null) {
      return new Stmt.Loop(node.span(), body(node));
    }
    Expr container = expressions.resolve(iteration.container());
    int opened = scope.open();
    Name keyName = iteration.key();
    Name valueName = iteration.value();
    // In `loop v, v` the value hides the key at once.
    Variable key =
        keyName == null || keyName.text().equals(valueName.text()) ? null : scope.bind(keyName);
    Variable value = scope.bind(valueName);
    List<Stmt> body = statements(node.body());
    scope.close(opened);
    return new Stmt.LoopOver(node.span(), key, value, container, body);
  }

  private Target target(StmtNode.Emit node) {
    Token target = node.target();
    return switch (target.kind()) {
      case THIS -> new Target.This();
      case CORE -> new Target.Core();
      case BASE -> {
        if (level == 0) {
          refusals.add(
              node.span(),
              "'emit ... to base' outside a linked module — there is no parent to send it to",
              "'to this' reaches the handlers of every file");
        }
        yield new Target.Base(level - 1);
      }
      default -> namedTarget(target);
    };
  }

  /** An alias wins over a variable of the same name. */
  private Target namedTarget(Token target) {
    String name = target.text();
    NativeLink link = nativeLinks.find(name);
    if (link != null) {
      return new Target.Native(link);
    }
    Variable variable = scope.find(name);
    if (variable != null) {
      return new Target.Address(variable);
    }
    if (scope.isSurelyAbsent(name) && !nativeLinks.isDoubtful(name)) {
      refusals.add(target.span(), "no module is linked as '" + name + "' here", targetHelp(name));
    }
    return new Target.This();
  }

  private String targetHelp(String name) {
    if (BundledModules.NAMES.contains(name)) {
      return "write above it: link \"" + name + "\" as " + name;
    }
    var known = new ArrayList<>(List.of("this", "base", "core"));
    known.addAll(nativeLinks.aliases());
    String near = Spelling.didYouMean(Spelling.nearest(name, known));
    return near == null ? "link a module above it, with 'as " + name + "'" : near;
  }

  private Stmt.Get get(StmtNode.Emit node) {
    if (node.answer() != null) {
      return new Stmt.GetWhole(scope.bind(node.answer()));
    }
    return node.fields() == null ? new Stmt.Drop() : new Stmt.GetFields(bindings(node.fields()));
  }

  private List<Binding> bindings(List<StmtNode.Field> fields) {
    var bindings = new ArrayList<Binding>();
    for (StmtNode.Field field : fields) {
      Annotation annotation = expressions.annotation(field.label());
      Variable variable = scope.bind(field.variable());
      bindings.add(new Binding(field.span(), field.name().text(), annotation, variable));
    }
    return List.copyOf(bindings);
  }
}
