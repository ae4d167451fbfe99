package codelang.codegen.select;

import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;

import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Site;
import codelang.codegen.low.Expr;
import codelang.codegen.low.Names;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Packings;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What the units of one program share. Symbols are named by what they are, not by a counter, so
 * that an edit leaves most units as they were.
 */
final class Symbols {
  private final Map<Shape, String> shapes = new LinkedHashMap<>();
  private final Map<String, Map<Integer, Site>> sites = new TreeMap<>();
  private final Set<String> shown = new TreeSet<>();
  private final Set<String> depths = new TreeSet<>();
  private final Map<Function, Signature> signatures = new HashMap<>();
  private final Map<String, Integer> handlers = new HashMap<>();
  private final Packings packings;
  private final List<Packing> usedPackings = new ArrayList<>();

  Symbols(Program program) {
    packings = program.packings();
    shapes.put(Shape.EXCEPTION, "code_rt_exception_shape");
    program.classes().forEach(name -> handlers.put(name, handlers.size()));
  }

  String shape(Shape shape) {
    return shapes.computeIfAbsent(shape, Symbols::spell);
  }

  private static String spell(Shape shape) {
    var spelling = new StringJoiner("_x", "code_rt_shape_", "");
    spelling.add(shape.className() == null ? "" : "of" + Names.mangle(shape.className()));
    shape
        .keys()
        .subList(shape.firstField(), shape.size())
        .forEach(key -> spelling.add(Names.mangle(key)));
    return Names.abbreviate(spelling.toString());
  }

  /** The table that holds a site. */
  String sites(Site site) {
    sites.computeIfAbsent(site.owner(), key -> new TreeMap<>()).put(site.number(), site);
    return sitesOf(site.owner());
  }

  static String sitesOf(String owner) {
    return "code_rt_sites_" + Names.mangle(owner);
  }

  String depth(String className) {
    String counter = "code_rt_depth_" + Names.mangle(className);
    depths.add(counter);
    return counter;
  }

  static String global(Global global) {
    return "code_rt_global_" + Names.mangle(global.name());
  }

  static String shown(String name) {
    return "code_rt_shown_" + Names.mangle(name);
  }

  Signature signature(Function function) {
    return signatures.computeIfAbsent(function, Signature::new);
  }

  /** The index of a class's handler. */
  Expr handler(@Nullable String className) {
    if (className == null) {
      return name("CODE_RT_HANDLER_BY_NAME");
    }
    Integer index = handlers.get(className);
    return index == null ? name("CODE_RT_NO_HANDLER") : integer(index);
  }

  Packings packings() {
    return packings;
  }

  /** A packing's place in the program's table. */
  int index(Packing packing) {
    if (!usedPackings.contains(packing)) {
      usedPackings.add(packing);
    }
    return usedPackings.indexOf(packing);
  }

  List<Packing> usedPackings() {
    return usedPackings;
  }

  Set<Shape> usedShapes() {
    return shapes.keySet();
  }

  /** By their owners and then their numbers. */
  Map<String, Map<Integer, Site>> usedSites() {
    return sites;
  }

  Set<String> usedShown() {
    return shown;
  }

  Set<String> usedDepths() {
    return depths;
  }
}
