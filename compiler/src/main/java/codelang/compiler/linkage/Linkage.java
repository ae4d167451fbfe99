package codelang.compiler.linkage;

import codelang.codegen.emit.C;
import codelang.codegen.emit.Templates;
import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.linkage.LinkPlan.SourceModule;
import codelang.compiler.linkage.LinkTable.BundledRow;
import codelang.compiler.linkage.LinkTable.Member;
import codelang.compiler.resolve.Annotation;
import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Label;
import codelang.compiler.resolve.NativeLink;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.source.Span;
import codelang.loader.LinkException;
import codelang.loader.LinkTarget;
import codelang.loader.ModuleExport;
import codelang.loader.SourceFlags;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.BundledModules;
import codelang.loader.bundled.DeclaredContract;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Plans the link of one program, by adding what each of its links needs. */
public final class Linkage {
  private final LinkRequest request;
  private final Availability availability;
  private final Map<Path, String> namesBeside;
  private final BundledModules contracts = new BundledModules();

  private final List<LinkTable.Row> rows = new ArrayList<>();
  private final List<BundledRow> bundledRows = new ArrayList<>();
  private final Set<String> moduleSymbols = new LinkedHashSet<>();
  private final List<LinkTable.Exports> exportTables = new ArrayList<>();

  private final Pushes pushes = new Pushes();

  private final RuntimeParts runtime;
  private final List<LinkPlan.Unit> units = new ArrayList<>();
  private final List<SourceModule> sourceModules = new ArrayList<>();
  private final Set<Path> archives = new LinkedHashSet<>();
  private final List<String> linkFlags = new ArrayList<>();

  private Linkage(LinkRequest request, Predicate<String> hasPackage) {
    this.request = request;
    namesBeside = SharedObjects.namesBeside(request.program());
    availability = new Availability(request.platform(), hasPackage);
    runtime = new RuntimeParts(request.artifact().entry(request.platform()));
  }

  /** Returns the handlers that lowering must give a {@code code_rt_entry_<n>}, in order of n. */
  public static List<Handler> typedEntries(LinkRequest request) {
    return request.typedEntries() ? request.program().handlers() : List.of();
  }

  /** Returns the field's label, if that makes a typed entry point take it as a C scalar. */
  public static Optional<Label> scalarLabel(Binding field) {
    return Optional.ofNullable(field.annotation())
        .filter(annotation -> EvidentKinds.labelled(annotation).isPresent())
        .map(Annotation::label);
  }

  /**
   * Returns what the driver must compile and link.
   *
   * @param hasPackage whether {@code pkg-config} knows a package
   */
  public static LinkPlan plan(LinkRequest request, Predicate<String> hasPackage)
      throws RefusedException {
    return new Linkage(request, hasPackage).plan();
  }

  private LinkPlan plan() throws RefusedException {
    for (NativeLink link : request.program().nativeLinks()) {
      rows.add(row(link));
    }
    addRunTimeLinks();
    Optional<Library> library =
        request.artifact().runsAsProgram()
            ? Optional.empty()
            : Optional.of(Library.of(request, pushes.arePossible(), mayBlock()));
    var templates = new Templates(Linkage.class, "linkage.stg");
    String unit = templates.of("unit", table()).add("library", library.orElse(null)).render();
    units.add(new LinkPlan.Unit("linkage", unit));
    return new LinkPlan(
        String.valueOf(request.output().getFileName()),
        List.copyOf(units),
        runtime.sources(),
        runtime.linkedPackages(),
        List.copyOf(sourceModules),
        List.copyOf(archives),
        List.copyOf(linkFlags),
        library.map(Library::exports).orElse(List.of()),
        library
            .filter(unused -> request.typedEntries())
            .map(it -> templates.of("header", it).render()));
  }

  private boolean mayBlock() {
    return request.program().allStatements().stream().anyMatch(Stmt.Link.class::isInstance)
        || !request.program().nativeLinks().stream()
            .allMatch(
                link ->
                    link.module() instanceof LinkTarget.Bundled bundled
                        && contracts.get(bundled.name()).pure());
  }

  private LinkTable table() {
    List<NativeLink> links = request.program().nativeLinks();
    Comparator<NativeLink> byAlias =
        Comparator.comparing(
            link -> link.alias().getBytes(StandardCharsets.UTF_8), Arrays::compareUnsigned);
    return new LinkTable(
        rows,
        links.stream().sorted(byAlias).map(NativeLink::index).toList(),
        bundledRows,
        pushes.listings(request.program().handlers()),
        List.copyOf(moduleSymbols),
        exportTables,
        links.stream().anyMatch(link -> link.module() instanceof LinkTarget.SharedLibrary));
  }

  private LinkTable.Row row(NativeLink link) throws RefusedException {
    if (link.module() instanceof LinkTarget.Bundled bundled) {
      BundledModule module = contracts.get(bundled.name());
      String whole = require(module, link.span());
      moduleSymbols.add(module.directSymbol());
      return row(
          link,
          "code_rt_open_bundled",
          List.of(new Member("module", "&" + module.directSymbol())),
          whole);
    }
    availability.require(link);
    if (link.module() instanceof LinkTarget.JavaScript function) {
      return row(link, "code_rt_open_javascript", text("path", function.name()));
    }
    pushes.mayComeFromNativeCode();
    if (link.module() instanceof LinkTarget.SharedLibrary library) {
      Path directory = request.output().resolveSibling("");
      return row(
          link,
          "code_rt_open_shared_object",
          text("path", library.path()),
          text("relative_path", directory.relativize(library.path())),
          text("name_beside", Objects.requireNonNull(namesBeside.get(library.path()))));
    }
    if (link.module() instanceof LinkTarget.Archive archive) {
      archives.add(archive.path());
      linkFlags.addAll(archive.libraries());
      Member exports = exports(archive.prefix(), archive.exports(), /* weak= */ false);
      return row(link, "code_rt_open_archive", exports, text("path", archive.prefix()));
    }
    return sourceRow(link, (LinkTarget.CSource) link.module());
  }

  private static LinkTable.Row row(NativeLink link, String opener, Member... members) {
    return row(link, opener, List.of(members), null);
  }

  private static LinkTable.Row row(
      NativeLink link, String opener, List<Member> members, @Nullable String wholeModule) {
    return new LinkTable.Row(
        opener, C.quote(link.alias()), C.quote(link.reference()), members, wholeModule);
  }

  /** The file's entry points are renamed by the preprocessor, and then it is like an archive. */
  private LinkTable.Row sourceRow(NativeLink link, LinkTarget.CSource source)
      throws RefusedException {
    SourceFlags flags;
    try {
      flags = SourceFlags.read(source.path());
    } catch (LinkException e) {
      throw new RefusedException(Diagnostic.error(link.span(), e.getMessage()));
    }
    // A static library's weak references must not find the C files of the program around it.
    String owner = request.artifact() == Artifact.STATIC ? "_" + CNames.prefix(request.name()) : "";
    String prefix = "code_source" + link.index() + owner;
    Set<ModuleExport> all = EnumSet.allOf(ModuleExport.class);
    var cflags = new ArrayList<String>();
    all.forEach(export -> cflags.add("-D" + export.symbol() + "=" + export.symbol(prefix)));
    cflags.addAll(flags.cflags());
    sourceModules.add(
        new SourceModule(
            link.span(),
            source.path(),
            source.isCpp(),
            prefix,
            List.copyOf(cflags),
            flags.packages(),
            all.stream().map(export -> export.symbol(prefix)).toList()));
    archives.addAll(flags.archives());
    flags.archives().forEach(request.program().inputs()::add);
    linkFlags.addAll(flags.ldflags());
    Member exports = exports(prefix, all, /* weak= */ true);
    Member path = text("path", link.reference());
    DeclaredContract declared = source.contract();
    if (declared == null) {
      return row(link, "code_rt_open_archive", exports, path);
    }
    var contract = ContractUnit.of(link.index(), declared);
    units.add(contract.render());
    runtime.add(ContractUnit.RUNTIME);
    moduleSymbols.add(contract.symbol());
    return row(
        link,
        "code_rt_open_declared",
        exports,
        path,
        new Member("module", "&" + contract.symbol()));
  }

  private Member exports(String prefix, Set<ModuleExport> exports, boolean weak) {
    String name = "exports_" + exportTables.size();
    exportTables.add(
        new LinkTable.Exports(
            name,
            weak,
            exports.stream()
                .sorted()
                .map(
                    e ->
                        new LinkTable.Function(e.name().toLowerCase(Locale.ROOT), e.symbol(prefix)))
                .toList()));
    return new Member("exports", "&" + name);
  }

  /** A module that only might be linked is left out if it cannot be had. */
  private void addRunTimeLinks() throws RefusedException {
    var links = new RunTimeLinks(request.program());
    if (links.exist()) {
      pushes.mayComeFromNativeCode();
    }
    List<BundledModule> modules = links.possibleModules().stream().map(contracts::get).toList();
    for (BundledModule module : modules) {
      Optional<Span> certain = links.literalLinkTo(module.name());
      if (certain.isPresent()) {
        require(module, certain.get());
      }
    }
    for (BundledModule module : modules) {
      String name = C.quote(module.name());
      Optional<String> absence = availability.absence(module, runtime.linksPackagesOf(module));
      if (absence.isPresent()) {
        bundledRows.add(new BundledRow(name, null, C.quote(absence.get()), List.of()));
      } else {
        runtime.allow(module);
        pushes.mayComeFrom(module);
        moduleSymbols.add(module.moduleSymbol());
        bundledRows.add(
            new BundledRow(name, module.moduleSymbol(), null, runtime.deferredLibraries(module)));
      }
    }
  }

  /** Builds the module in, and returns its symbol. */
  private String require(BundledModule module, Span link) throws RefusedException {
    availability.require(module, link);
    runtime.require(module);
    pushes.mayComeFrom(module);
    moduleSymbols.add(module.moduleSymbol());
    return module.moduleSymbol();
  }

  private static Member text(String member, Object value) {
    return new Member(member, C.quote(value.toString()));
  }
}
