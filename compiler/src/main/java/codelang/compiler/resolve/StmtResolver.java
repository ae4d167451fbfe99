package codelang.compiler.resolve;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.Spelling;
import codelang.compiler.resolve.Occurrence.Role;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.BinaryOperator;
import codelang.compiler.syntax.Edition;
import codelang.compiler.syntax.Name;
import codelang.compiler.syntax.StmtNode;
import codelang.compiler.syntax.Token;
import codelang.loader.bundled.BundledModules;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves one file's handlers and ordinary statements, in text order. */
final class StmtResolver {
  private final int level;
  private final Scope scope;
  private final NativeLinks nativeLinks;
  private final Refusals refusals;
  private final Indexer indexer;
  private final ExprResolver expressions;
  private @Nullable String handlerClass;

  StmtResolver(
      int level,
      Scope scope,
      Types types,
      NativeLinks nativeLinks,
      Refusals refusals,
      Indexer indexer) {
    this.level = level;
    this.scope = scope;
    this.nativeLinks = nativeLinks;
    this.refusals = refusals;
    this.indexer = indexer;
    this.expressions = new ExprResolver(scope, types, refusals, indexer);
  }

  /** A handler is resolved where it stands, so it sees just the variables above it. */
  Handler handler(StmtNode.Handler node) {
    String className = node.className().text();
    handlerClass = className;
    scope.setInHandler(true);
    int opened = scope.open();
    List<Binding> fields = bindings(node.fields());
    List<Stmt> body = statements(node.body());
    scope.close(opened);
    scope.setInHandler(false);
    handlerClass = null;
    boolean isTraceHook = className.equals("Trace") && scope.edition() == Edition.TWO;
    var handler = new Handler(node.span(), className, level, fields, body, isTraceHook);
    indexer.handler(handler);
    return handler;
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
      return emit(emit);
    } else if (node instanceof StmtNode.If branch) {
      return new Stmt.If(node.span(), expressions.resolve(branch.condition()), body(node));
    } else if (node instanceof StmtNode.Loop loop) {
      return loop(loop);
    } else if (node instanceof StmtNode.Assert check) {
      return new Stmt.Assert(node.span(), expressions.resolve(check.condition()));
    } else if (node instanceof StmtNode.Return exit) {
      return exit(exit);
    } else if (node instanceof StmtNode.Break) {
      return new Stmt.Break(node.span());
    } else if (node instanceof StmtNode.Continue) {
      return new Stmt.Continue(node.span());
    } else if (node instanceof StmtNode.Link link) {
      return link(link);
    } else if (node instanceof StmtNode.Unlink unlink) {
      return new Stmt.Unlink(node.span(), expressions.resolve(unlink.address()));
    }
    return refused(node);
  }

  /** The parser has refused this statement. Its body is resolved only for the errors in it. */
  private Stmt refused(StmtNode node) {
    if (node instanceof StmtNode.Broken broken) {
      scope.doubt(broken.names());
      indexer.brokenStatement(node.span(), scope.all());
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
    Variable variable = scope.find(name.text());
    if (variable != null) {
      indexer.variable(name.span(), variable, Role.WRITE);
      return variable;
    }
    String keyword = scope.edition() == Edition.ONE ? "let " : "";
    String help = "introduce it first: " + keyword + name.text() + " = …";
    return scope.standIn(name, Scope.undefined(name.span()).withHelp(help));
  }

  private Stmt exit(StmtNode.Return node) {
    Expr value = expressions.resolve(node.value());
    if (handlerClass == null) {
      return new Stmt.Assert(node.span(), value); // The parser has refused it.
    }
    indexer.answer(handlerClass, value);
    return new Stmt.Return(node.span(), value);
  }

  private Stmt link(StmtNode.Link node) {
    Expr path = expressions.resolve(node.path());
    var link = new Stmt.Link(node.span(), path, scope.introduce(node.alias()));
    indexer.link(link);
    return link;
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

  private Stmt emit(StmtNode.Emit node) {
    Expr particle = expressions.resolve(node.particle());
    var emit = new Stmt.Emit(node.span(), particle, target(node), get(node));
    indexer.emit(emit);
    return emit;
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
      indexer.name(target.span(), new Symbol.Alias(link), Role.READ);
      return new Target.Native(link);
    }
    Variable variable = scope.find(name);
    if (variable != null) {
      indexer.variable(target.span(), variable, Role.READ);
      return new Target.Address(variable);
    }
    if (scope.isSurelyAbsent(name) && !nativeLinks.isDoubtful(name)) {
      refusals.add(unknownTarget(target.span()));
    }
    return new Target.This();
  }

  private Diagnostic unknownTarget(Span target) {
    String name = target.text();
    var error = Diagnostic.error(target, "no module is linked as '" + name + "' here");
    if (BundledModules.NAMES.contains(name)) {
      String link = "link \"" + name + "\" as " + name;
      return error.withHelp("write above it: " + link).withFix(top(target.file()), link + "\n");
    }
    var known = new ArrayList<>(List.of("this", "base", "core"));
    known.addAll(nativeLinks.aliases());
    return error
        .withHelp("link a module above it, with 'as " + name + "'")
        .suggesting(target, Spelling.nearest(name, known));
  }

  /** Where a new first statement goes: below an opening comment, unless that is a statement's. */
  private static Span top(SourceFile file) {
    int line = 1;
    while (line < file.lineCount() && file.lineText(line).matches("(\\||#!).*")) {
      line++;
    }
    boolean isHeading = line > 1 && line < file.lineCount() && file.lineText(line).isBlank();
    int offset = file.lineStart(isHeading ? line + 1 : file.text().startsWith("#!") ? 2 : 1);
    return new Span(file, offset, offset);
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
      var binding = new Binding(field.span(), field.name().text(), annotation, variable);
      indexer.binding(binding);
      bindings.add(binding);
    }
    return List.copyOf(bindings);
  }
}
