package codelang.codegen.select;

import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;

import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Native;
import codelang.codegen.ir.Site;
import codelang.codegen.ir.Tier;
import codelang.codegen.low.Declaration;
import codelang.codegen.low.Expr;
import codelang.codegen.low.Statement;
import codelang.codegen.low.TranslationUnit;
import codelang.codegen.low.Variable;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One C file in the making. Naming something from it declares or defines that thing. */
final class Unit {
  private final Symbols symbols;
  private final Map<String, Declaration> declarations = new LinkedHashMap<>();
  private final List<Declaration> data = new ArrayList<>();
  private final List<Declaration> procedures = new ArrayList<>();
  private final StaticData staticData;
  private final Destructors destructors;
  private final Copiers copiers;
  private final Comparers comparers;
  private int staticCount;

  Unit(Symbols symbols) {
    this.symbols = symbols;
    staticData = new StaticData(this);
    destructors = new Destructors(this);
    copiers = new Copiers(this);
    comparers = new Comparers(this);
  }

  Symbols symbols() {
    return symbols;
  }

  StaticData data() {
    return staticData;
  }

  Destructors destructors() {
    return destructors;
  }

  Copiers copiers() {
    return copiers;
  }

  Comparers comparers() {
    return comparers;
  }

  void define(String type, String declarator, @Nullable Expr initialiser) {
    data.add(new Declaration.Data(new Variable(type, declarator), initialiser));
  }

  void define(Declaration definition) {
    data.add(definition);
  }

  /** Adds what may name the procedures before it. */
  void append(Declaration definition) {
    procedures.add(definition);
  }

  /** Adds a static function, and gives its name. */
  String helper(
      String type,
      String kind,
      List<Variable> parameters,
      List<Variable> locals,
      List<Statement> body) {
    String name = newStatic(kind);
    append(
        new Declaration.Procedure(
            new Declaration.Prototype(new Variable("static " + type, name), parameters),
            locals,
            body));
    return name;
  }

  TranslationUnit finish(String name, Tier tier) {
    return new TranslationUnit(name, tier, List.copyOf(declarations.values()), data, procedures);
  }

  private Expr external(String type, String name, String brackets) {
    if (!declarations.containsKey(name)) {
      declarations.put(
          name, new Declaration.Data(new Variable("extern " + type, name + brackets), null));
    }
    return name(name);
  }

  Signature function(Function function) {
    Signature signature = symbols.signature(function);
    if (!declarations.containsKey(signature.name())) {
      if (signature.returnsStruct()) {
        declarations.putIfAbsent(signature.returnedType(), signature.struct());
      }
      declarations.put(signature.name(), signature.prototype("", index -> "p" + index));
    }
    return signature;
  }

  String particle(Native particle) {
    external("CodeRtParticleFunction", particle.symbol(), "");
    return particle.symbol();
  }

  /** The address of a bundled module's descriptor. */
  Expr module(String symbol) {
    return external("const struct CodeRtModule", symbol, "").address();
  }

  Expr global(Global global) {
    return external(Repr.of(global).type(), Symbols.global(global), "");
  }

  /** What a debugger sees of a shared variable. */
  Expr shown(String name) {
    symbols.usedShown().add(name);
    return external("CodeRtValue", Symbols.shown(name), "");
  }

  Expr depth(String className) {
    return external("uint32_t", symbols.depth(className), "");
  }

  /** The address of a shape. */
  Expr shape(Shape shape) {
    return external("CodeRtShape", symbols.shape(shape), "").address();
  }

  /** The address of a site. */
  Expr site(Site site) {
    return external("const CodeRtSite", symbols.sites(site), "[]")
        .at(integer(site.number()))
        .address();
  }

  Expr layout(Layout layout) {
    return layout instanceof Packing packing
        ? name("CODE_RT_LAYOUT_PACKED").op("+", integer(symbols.index(packing)))
        : name("CODE_RT_LAYOUT_" + ((Layout.Plain) layout).name());
  }

  /** The C type of an element in a layout. */
  String elementType(Layout layout) {
    return elementType(layout, "CodeRtValue");
  }

  /** The same, with another name for a boxed value, as static data needs. */
  String elementType(Layout layout, String boxed) {
    if (layout instanceof Packing packing) {
      String name = boxed.replace("CodeRt", "Packed") + symbols.index(packing);
      if (!declarations.containsKey(name)) {
        // The widest come first, so that there are no gaps.
        var fields = new ArrayList<>(packing.eachField());
        fields.sort(Comparator.comparing(Packing.Field::layout).reversed());
        List<Variable> members =
            fields.stream()
                .map(field -> new Variable(elementType(field.layout(), boxed), member(field)))
                .toList();
        declarations.put(name, new Declaration.Struct(name, members));
      }
      return name;
    }
    return switch ((Layout.Plain) layout) {
      case BOOLEAN -> "bool";
      case BYTE -> "uint8_t";
      case INT32 -> "int32_t";
      case NUMBER -> "double";
      case NONE, BOXED, UNPACKED -> boxed;
    };
  }

  static String member(Packing.Field field) {
    return "f" + field.index();
  }

  /** The address of a new cache, for one place in the code. */
  Expr cache(String type) {
    String name = newStatic("cache");
    define("static " + type, name, null);
    return name(name).address();
  }

  String newStatic(String kind) {
    return "code_rt_" + kind + staticCount++;
  }
}
