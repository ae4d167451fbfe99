package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;
import static codelang.codegen.low.Expr.not;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Program;
import codelang.codegen.low.Declaration;
import codelang.codegen.low.Expr;
import codelang.codegen.low.Statement;
import codelang.codegen.low.Variable;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.List;

/** Defines what all units share, and {@code code_rt_program}. */
final class Descriptor {
  private static final Expr ABSENT = name("CODE_RT_ABSENT");

  private final Program program;
  private final Unit unit;

  private Descriptor(Program program, Unit unit) {
    this.program = program;
    this.unit = unit;
  }

  /** Comes after every function, since it defines only what they have named. */
  static void define(Program program, Unit unit) {
    new Descriptor(program, unit).run();
  }

  private void run() {
    for (Global global : program.globals()) {
      Repr repr = Repr.of(global);
      unit.define(repr.type(), Symbols.global(global), repr == Repr.BOXED ? ABSENT : integer(0));
    }
    unit.symbols().usedDepths().forEach(name -> unit.define("uint32_t", name, null));
    SiteTables.define(unit);
    List<Expr> packings = unit.symbols().usedPackings().stream().map(this::packing).toList();
    List<Expr> shapes = shapes();
    List<Expr> members =
        List.of(
            topLevel().initialising("top_level"),
            entry(Program.DISPATCH).initialising("dispatch_take"),
            entry(Program.EXPORTS).initialising("exports"),
            release().initialising("release"),
            entry(Program.TRACE).initialising("trace_take"),
            unit.data().table("CodeRtShape *const", shapes).initialising("shapes"),
            integer(shapes.size()).initialising("shape_count"),
            unit.data().table("const CodeRtPacking", packings).initialising("packings"),
            unit.data().texts("const ", program.classes()).initialising("handlers"),
            integer(program.classes().size()).initialising("handler_count"),
            loans().initialising("loans"));
    unit.append(
        new Declaration.Data(
            new Variable("const CodeRtProgram", "code_rt_program"), new Expr.Braces(members)));
  }

  private Expr packing(Packing packing) {
    Expr type = name(unit.elementType(packing));
    var fields = new ArrayList<Expr>();
    for (Packing.Field field : packing.eachField()) {
      fields.add(
          new Expr.Braces(
              List.of(
                  unit.layout(field.layout()), call("offsetof", type, name(Unit.member(field))))));
    }
    return new Expr.Braces(
        List.of(unit.shape(packing.shape()), call("sizeof", type), new Expr.Braces(fields)));
  }

  private Expr loans() {
    var pairs = new ArrayList<String>();
    program.loans().forEach(loan -> pairs.addAll(List.of(loan.className(), loan.field())));
    return pairs.isEmpty() ? Expr.NULL : unit.data().texts("const ", pairs, integer(0));
  }

  private List<Expr> shapes() {
    Symbols symbols = unit.symbols();
    program.shapes().forEach(symbols::shape);
    var addresses = new ArrayList<Expr>();
    for (Shape shape : symbols.usedShapes()) {
      addresses.add(unit.shape(shape));
      String name = symbols.shape(shape);
      String className = shape.className();
      Expr classValue =
          className == null ? integer(0) : unit.data().initial(Constant.of(className));
      unit.define(
          "CodeRtShape",
          name,
          call(
              "CODE_RT_COMPILED_SHAPE",
              name(name),
              integer(addresses.size()),
              integer(shape.size()),
              symbols.handler(className),
              classValue,
              unit.data().texts("", shape.keys())));
    }
    return addresses;
  }

  private Expr entry(String name) {
    for (Function function : program.withRole(Function.Role.ENTRY)) {
      if (function.name().equals(name)) {
        return name(unit.function(function).name());
      }
    }
    return Expr.NULL;
  }

  private Expr topLevel() {
    var body = new ArrayList<Statement>();
    for (Function part : program.withRole(Function.Role.TOP_LEVEL)) {
      body.add(
          new Statement.If(
              not(call(unit.function(part).name())), List.of(new Statement.Return(Expr.FALSE))));
    }
    body.add(new Statement.Return(Expr.TRUE));
    return procedure("bool", "run_top_level", body);
  }

  private Expr release() {
    var body = new ArrayList<Statement>();
    for (Global global : program.globals()) {
      if (global.type().mayBe(Kinds.COUNTED)) {
        body.add(new Statement.Evaluate(call("code_rt_drop", name(Symbols.global(global)))));
        body.add(new Statement.Assign(name(Symbols.global(global)), ABSENT));
      }
    }
    for (String name : List.copyOf(unit.symbols().usedShown())) {
      body.add(new Statement.Evaluate(call("code_rt_show", unit.shown(name).address(), ABSENT)));
    }
    return procedure("void", "release_globals", body);
  }

  private Expr procedure(String type, String name, List<Statement> body) {
    unit.append(
        new Declaration.Procedure(
            new Declaration.Prototype(new Variable("static " + type, name), List.of()),
            List.of(),
            body));
    return name(name);
  }
}
