package codelang.codegen.select;

import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;

import codelang.codegen.ir.Site;
import codelang.codegen.low.Expr;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Defines the places in the source that reports show: a table for each function that has any. */
final class SiteTables {
  private static final String SOURCE = "code_rt_source";

  private final Map<String, Integer> offsets = new HashMap<>();
  private final StringBuilder source = new StringBuilder();
  private int sourceBytes;

  private SiteTables() {}

  /** Defines those that have been named so far. */
  static void define(Unit unit) {
    var sites = new SiteTables();
    var tables = new LinkedHashMap<String, Expr>();
    unit.symbols()
        .usedSites()
        .forEach((owner, own) -> tables.put(owner, sites.table(own.values())));
    if (!tables.isEmpty()) {
      unit.define("static const char", SOURCE + "[]", new Expr.Text(sites.source.toString()));
    }
    tables.forEach(
        (owner, rows) -> unit.define("const CodeRtSite", Symbols.sitesOf(owner) + "[]", rows));
  }

  private Expr table(Collection<Site> sites) {
    var rows = new ArrayList<Expr>();
    Site previous = null;
    Expr file = Expr.NULL;
    for (Site site : sites) {
      // A long line has many sites, and is not to be copied for each.
      if (previous == null
          || previous.line() != site.line()
          || !previous.file().equals(site.file())) {
        file = name(SOURCE).op("+", integer(offset(site.file() + '\0' + site.text().get())));
      }
      previous = site;
      Expr row = new Expr.Braces(List.of(file, integer(site.line()), integer(site.column())));
      rows.add(new Expr.Prefix("[" + site.number() + "] = ", row));
    }
    return new Expr.Braces(rows);
  }

  private int offset(String text) {
    Integer offset = offsets.get(text);
    if (offset == null) {
      offset = sourceBytes;
      offsets.put(text, offset);
      source.append(text).append('\0');
      sourceBytes += text.getBytes(StandardCharsets.UTF_8).length + 1;
    }
    return offset;
  }
}
