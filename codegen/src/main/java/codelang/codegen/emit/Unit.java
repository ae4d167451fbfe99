package codelang.codegen.emit;

import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Native;
import codelang.codegen.ir.Site;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stringtemplate.v4.ST;

/** One C file in the making. Naming something from it declares or defines that thing. */
final class Unit {
  private final Templates templates;
  private final Symbols symbols;
  private final Map<String, ST> declarations = new LinkedHashMap<>();
  private final List<ST> data = new ArrayList<>();
  private final List<String> functions = new ArrayList<>();
  private final StaticData staticData;
  private final Map<String, String> helpers = new HashMap<>();
  private int staticCount;

  Unit(Templates templates, Symbols symbols) {
    this.templates = templates;
    this.symbols = symbols;
    staticData = new StaticData(this);
  }

  Templates templates() {
    return templates;
  }

  Symbols symbols() {
    return symbols;
  }

  void define(ST definition) {
    data.add(definition);
  }

  void addFunction(ST function) {
    functions.add(templates.render(function));
  }

  String render() {
    return templates.render(
        templates.of("unit", List.copyOf(declarations.values()), data, functions));
  }

  private String declare(String name, String declaration) {
    if (!declarations.containsKey(name)) {
      declarations.put(name, templates.of("statement", declaration));
    }
    return name;
  }

  Signature function(Function function) {
    Signature signature = symbols.signature(function);
    if (!declarations.containsKey(signature.name())) {
      if (signature.returnsStruct()) {
        String name = signature.structName();
        declarations.put(name, templates.of("structure", name, signature.members()));
      }
      declare(signature.name(), signature.declaration());
    }
    return signature;
  }

  String particle(Native particle) {
    return declare(particle.symbol(), "CodeRtParticleFunction " + particle.symbol());
  }

  String global(Global global) {
    String name = Symbols.global(global);
    return declare(name, "extern " + Repr.of(global).declare(name));
  }

  String depth(String className) {
    String name = symbols.depth(className);
    return declare(name, "extern uint32_t " + name);
  }

  /** The address of a shape. */
  String shape(Shape shape) {
    String name = symbols.shape(shape);
    return "&" + declare(name, "extern CodeRtShape " + name);
  }

  String layout(Layout layout) {
    return layout instanceof Packing packing
        ? C.binary("CODE_RT_LAYOUT_PACKED", "+", "" + symbols.index(packing))
        : C.layout((Layout.Plain) layout);
  }

  /** The C type of an element in a layout. */
  String elementType(Layout layout) {
    if (!(layout instanceof Packing packing)) {
      return C.elementType((Layout.Plain) layout);
    }
    String name = "Packed" + symbols.index(packing);
    declarations.computeIfAbsent(
        name, key -> templates.of("structure", name, InlineRecords.members(packing)));
    return name;
  }

  /** The address of a site. */
  String site(Site site) {
    String table = symbols.sites(site);
    return "&"
        + declare(table, "extern const CodeRtSite " + table + "[]")
        + "["
        + site.number()
        + "]";
  }

  /** The address of a new cache for one field access. */
  String fieldCache() {
    String name = newStatic("cache");
    define(templates.of("statement", "static CodeRtFieldCache " + name));
    return "&" + name;
  }

  /** The name of a static function without a result. Those with the same text are one. */
  String helper(String kind, String parameters, Body body) {
    return helpers.computeIfAbsent(
        templates.render(body.finish(parameters)),
        text -> {
          String name = newStatic(kind);
          addFunction(body.finish("static void " + C.call(name, parameters)));
          return name;
        });
  }

  String newStatic(String kind) {
    return kind + staticCount++;
  }

  StaticData data() {
    return staticData;
  }
}
