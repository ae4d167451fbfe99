package codelang.codegen.emit;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Site;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Defines what all units share, source positions included, and {@code code_rt_program}. */
final class Descriptor {
  private final Program program;
  private final Unit unit;
  private final Templates templates;
  private final Map<String, Integer> sourceOffsets = new LinkedHashMap<>();
  private int sourceSize;

  private Descriptor(Program program, Unit unit) {
    this.program = program;
    this.unit = unit;
    templates = unit.templates();
  }

  /** Comes after every function, since it defines only what they have named. */
  static void emit(Program program, Unit unit) {
    new Descriptor(program, unit).run();
  }

  private void run() {
    for (Global global : program.globals()) {
      String variable = Repr.of(global).declare(Symbols.global(global));
      boolean boxed = Repr.of(global) == Repr.BOXED;
      unit.define(templates.of("assignment", variable, boxed ? "CODE_RT_ABSENT" : "0"));
    }
    unit.symbols()
        .usedDepths()
        .forEach(name -> unit.define(templates.of("statement", "uint32_t " + name)));
    unit.symbols().usedSites().forEach(this::sites);
    List<String> packings = unit.symbols().usedPackings().stream().map(this::packing).toList();
    List<String> shapes = shapes();
    List<String> handlers = unit.data().initialTexts(program.classes());
    var source = new StringJoiner("\n").setEmptyValue("\"\"");
    sourceOffsets.keySet().forEach(text -> source.add(C.quote(text + "\0")));
    List<String> members =
        List.of(
            ".top_level = " + topLevel(),
            ".dispatch_take = " + entry(Program.DISPATCH),
            ".exports = " + entry(Program.EXPORTS),
            ".release = " + release(),
            ".trace_take = " + entry(Program.TRACE),
            ".shapes = " + unit.data().table("CodeRtShape *const", shapes),
            ".shape_count = " + shapes.size(),
            ".packings = " + unit.data().table("const CodeRtPacking", packings),
            ".handlers = " + unit.data().values("const ", handlers),
            ".handler_count = " + handlers.size(),
            ".loans = " + loans(),
            ".source_text = " + source);
    unit.addFunction(templates.of("initialiser", "const CodeRtProgram code_rt_program", members));
  }

  private String packing(Packing packing) {
    String type = unit.elementType(packing);
    var fields = new StringJoiner(", ");
    for (Packing.Field field : packing.eachField()) {
      fields.add(
          "{"
              + C.layout(field.layout())
              + ", "
              + C.call("offsetof", type, InlineRecords.member(field))
              + "}");
    }
    return "{"
        + unit.shape(packing.shape())
        + ", "
        + C.call("sizeof", type)
        + ", {"
        + fields
        + "}}";
  }

  private String loans() {
    var rows = new ArrayList<String>();
    program
        .loans()
        .forEach(
            loan -> rows.addAll(unit.data().initialTexts(List.of(loan.className(), loan.field()))));
    if (!rows.isEmpty()) {
      rows.add("0");
    }
    return unit.data().values("const ", rows);
  }

  private List<String> shapes() {
    Symbols symbols = unit.symbols();
    program.shapes().forEach(symbols::shape);
    var addresses = new ArrayList<String>();
    for (Shape shape : List.copyOf(symbols.usedShapes().keySet())) {
      addresses.add(unit.shape(shape));
      String name = symbols.shape(shape);
      String className = shape.className();
      String value =
          C.call(
              "CODE_RT_COMPILED_SHAPE",
              name,
              "" + shape.size(),
              symbols.handler(className),
              className == null ? "0" : unit.data().initial(Constant.of(className)),
              unit.data().values("", unit.data().initialTexts(shape.keys())));
      unit.define(templates.of("assignment", "CodeRtShape " + name, value));
    }
    return addresses;
  }

  private void sites(String table, Map<Integer, Site> sites) {
    var rows = new ArrayList<String>();
    for (Site site : sites.values()) {
      rows.add(
          "["
              + site.number()
              + "] = {"
              + offset(site.file())
              + ", "
              + offset(site.text().get())
              + ", "
              + site.line()
              + ", "
              + site.column()
              + "}");
    }
    unit.define(templates.of("initialiser", "const CodeRtSite " + table + "[]", rows));
  }

  private int offset(String text) {
    Integer offset = sourceOffsets.get(text);
    if (offset == null) {
      offset = sourceSize;
      sourceOffsets.put(text, offset);
      sourceSize += C.utf8(text).length + 1;
    }
    return offset;
  }

  private String entry(String name) {
    for (Function function : program.withRole(Function.Role.ENTRY)) {
      if (function.name().equals(name)) {
        return unit.function(function).name();
      }
    }
    return "NULL";
  }

  private String topLevel() {
    var body = new Body(unit);
    for (Function part : program.withRole(Function.Role.TOP_LEVEL)) {
      body.nest("when", "!" + C.call(unit.function(part).name()), () -> body.run("return false"));
      body.endLine(null);
    }
    body.run("return true");
    return define("bool", "run_top_level", body);
  }

  private String release() {
    var body = new Body(unit);
    for (Global global : program.globals()) {
      if (global.type().mayBe(Kinds.COUNTED)) {
        body.run(C.call("code_rt_drop", Symbols.global(global)));
        body.assign(Symbols.global(global), "CODE_RT_ABSENT");
        body.endLine(null);
      }
    }
    return define("void", "release_globals", body);
  }

  private String define(String type, String name, Body body) {
    String signature = "static " + type + " " + name + "(void)";
    unit.addFunction(body.finish(signature));
    return name;
  }
}
