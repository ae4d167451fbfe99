package codelang.compiler.doc;

import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.Particle;
import java.util.List;

/** What {@code code doc} prints. */
public final class ModulePages {
  private static final int WIDTH = 80;
  private static final String INDENT = "    ";

  private ModulePages() {}

  /** Every module, with the classes that it understands. */
  public static String index(List<BundledModule> modules) {
    var page = new StringBuilder();
    for (BundledModule module : modules) {
      List<String> classes = module.particles().stream().map(Particle::className).toList();
      wrap(page, module.name() + ": " + module.doc(), "", INDENT);
      wrap(page, String.join(", ", classes), INDENT, INDENT);
      page.append('\n');
    }
    return page.append("Run `code doc <module>` for a module's fields and answers.\n").toString();
  }

  /** One module in full. */
  public static String page(BundledModule module) {
    var page = new StringBuilder();
    wrap(page, module.name() + ": " + module.doc(), "", "");
    for (BundledModule.SystemPackage needed : module.packages()) {
      page.append("It needs the package ").append(needed.debianName()).append(".\n");
    }
    for (Particle particle : module.particles()) {
      wrap(page.append('\n'), Signatures.request(module, particle), "", INDENT + INDENT);
      Signatures.answer(particle)
          .ifPresent(answer -> wrap(page, "-> " + answer, INDENT, INDENT + INDENT));
      wrap(page, particle.doc(), INDENT, INDENT);
    }
    if (!module.records().isEmpty()) {
      page.append("\nIt also builds:\n");
    }
    for (BundledModule.RecordType built : module.records()) {
      wrap(page.append('\n'), Signatures.shape(built.shape()), "", INDENT + INDENT);
      wrap(page, built.doc(), INDENT, INDENT);
    }
    return page.toString();
  }

  private static void wrap(StringBuilder page, String text, String firstIndent, String indent) {
    var line = new StringBuilder(firstIndent);
    String gap = "";
    for (String word : text.split(" ", -1)) {
      if (!gap.isEmpty() && line.length() + gap.length() + word.length() > WIDTH) {
        page.append(line).append('\n');
        line = new StringBuilder(indent);
        gap = "";
      }
      line.append(gap).append(word);
      gap = " ";
    }
    page.append(line).append('\n');
  }
}
