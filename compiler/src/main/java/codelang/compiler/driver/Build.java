package codelang.compiler.driver;

import codelang.codegen.Backend;
import codelang.codegen.CUnit;
import codelang.codegen.DebugInfo;
import codelang.codegen.ir.Tier;
import codelang.codegen.pass.PassManager;
import codelang.compiler.cache.Cache;
import codelang.compiler.cache.SafeFiles;
import codelang.compiler.cache.Survey;
import codelang.compiler.check.Analysis;
import codelang.compiler.check.Finding;
import codelang.compiler.check.FindingsJson;
import codelang.compiler.diagnostic.DiagnosticRenderer;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.linkage.Artifact;
import codelang.compiler.linkage.LinkPlan;
import codelang.compiler.linkage.LinkPlan.SourceModule;
import codelang.compiler.linkage.LinkRequest;
import codelang.compiler.linkage.Linkage;
import codelang.compiler.lower.Translator;
import codelang.compiler.resolve.Program;
import codelang.loader.SearchSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** One program on its way to an artifact: load, translate, compile, link. */
public final class Build {
  /**
   * A finished artifact, not yet written anywhere.
   *
   * @param libraries the linker flags that go with an archive
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too big to copy.
  public record Product(byte[] content, Optional<String> header, List<String> libraries) {}

  private final Survey survey = new Survey();
  private final Environment environment;
  private final Installation installation;
  private final Reporter reporter;
  private final BuildOptions options;
  private final Toolchain tools;
  private final Packages packages;
  private final Future<RuntimeSources> runtime;
  private final Program program;
  private final List<Path> moduleFiles = new ArrayList<>();
  private boolean linkerKnowsInputs = true;

  /** Loads and checks the program, and prints its warnings. */
  public Build(
      Environment environment,
      Installation installation,
      Reporter reporter,
      DiagnosticRenderer renderer,
      BuildOptions options)
      throws RefusedException {
    this.environment = environment;
    this.installation = installation;
    this.reporter = reporter;
    this.options = options;
    environment.watchlist().add(survey.paths());
    tools = new Toolchain(environment, reporter, survey, options.platform());
    packages = new Packages(environment, tools);
    runtime = Jobs.inBackground(Thread::new, () -> RuntimeSources.survey(installation.runtime()));
    program = load(environment, options);
    reporter.finished("load");
    reporter.relay(renderer.render(new Analysis(program).warnings()));
    reporter.finished("check");
  }

  private static Program load(Environment environment, BuildOptions options)
      throws RefusedException {
    boolean library = !options.target().artifact().runsAsProgram();
    List<Finding> errors;
    try {
      SearchSettings settings =
          environment
              .searchSettings(options.link(), library)
              .forPlatform(options.platform().name());
      Program program = environment.load(options.entry().file(), settings);
      errors = options.strict() ? new Analysis(program).errors() : List.of();
      if (errors.isEmpty()) {
        return program;
      }
    } catch (RefusedException e) {
      if (!options.strict()) {
        throw e;
      }
      errors = Finding.loadErrors(e);
    }
    throw new Failure(FindingsJson.render(errors).stripTrailing());
  }

  public Program program() {
    return program;
  }

  public Symboliser symboliser() throws IOException {
    return new Symboliser(environment, tools);
  }

  /** Returns the optimised IR as text. */
  public String ir(Path output) {
    String text = Translator.toIr(request(options.target().artifact(), output), translation());
    reporter.finished("translate");
    return text;
  }

  /** Returns all the generated C as one text. */
  public String c(Path output) throws RefusedException {
    LinkRequest request = request(options.target().artifact(), output);
    var text = new StringBuilder();
    for (CUnit unit : allUnits(request, plan(request))) {
      text.append("/* ---- ")
          .append(unit.name())
          .append(".c ---- */\n")
          .append(unit.source().get());
    }
    reporter.finished("translate");
    return text.toString();
  }

  /** Writes the directory of {@code --target c}. Returns the library's header, if it has one. */
  public Optional<String> writeProject(Path directory, Cache cache)
      throws IOException, RefusedException {
    try (var scratch = new Scratch(environment)) {
      var project = new CProject(workshop(cache, scratch), options.debug());
      Optional<String> header = Optional.empty();
      for (Target target : List.of(Target.EXE, Target.SHARED)) {
        String name = target.fileName(options.entry().name());
        LinkRequest request = request(target.artifact(), directory.resolve(name));
        LinkPlan plan = plan(request);
        moduleFiles.addAll(project.add(request, plan, allUnits(request, plan)));
        header = plan.header();
      }
      project.writeTo(directory);
      return header;
    }
  }

  /** Compiles and links an artifact that is to live at {@code output}. */
  public Product make(Path output, Cache cache) throws IOException, RefusedException {
    return make(output, cache, false);
  }

  /** With {@code coverage}, the artifact counts the statements that it runs. */
  public Product make(Path output, Cache cache, boolean coverage)
      throws IOException, RefusedException {
    Artifact artifact = options.target().artifact();
    LinkRequest request = request(artifact, output);
    reporter.doing("translating");
    try (var translation = new Translation(request, translation(), coverage);
        var scratch = new Scratch(environment)) {
      Workshop shop = workshop(cache, scratch);
      LinkPlan plan = plan(request);
      List<Path> objects = compile(shop, plan, translation);
      reporter.doing("linking");
      var linker = new Linker(shop, plan);
      byte[] content = linker.link(artifact, objects, options.prefix(), options.debug());
      moduleFiles.addAll(linker.filesRead());
      linkerKnowsInputs = linker.knowsInputs();
      reporter.finished("link");
      return new Product(content, plan.header(), linker.archiveLibraries());
    } finally {
      reporter.doing("");
    }
  }

  private List<Path> compile(Workshop shop, LinkPlan plan, Translation translation)
      throws IOException {
    var compiler = new UnitCompiler(shop, Jobs.await(runtime), tools.stamps(installation.jars()));
    var modules = new ArrayList<ModuleCompiler>();
    var objects = new ArrayList<Path>();
    try (var jobs = new Jobs<Path>(Runtime.getRuntime().availableProcessors(), Thread::new)) {
      // What needs no translation goes first, and is compiled while that runs.
      for (LinkPlan.RuntimeSource part : plan.runtimeSources()) {
        List<String> flags = Flags.join(packages.cflags(part.packages()), part.cflags());
        jobs.add(() -> compiler.runtimePart(part.file(), flags));
      }
      if (options.debugInfo() == DebugInfo.VARIABLES) {
        jobs.add(() -> compiler.describedRuntimePart("debug/variables.c"));
      } else if (options.inspection() == Inspection.PROFILER) {
        jobs.add(() -> compiler.runtimePart("debug/sampler.c", List.of()));
      }
      for (SourceModule source : plan.sourceModules()) {
        var module = new ModuleCompiler(shop, source, options.debug());
        modules.add(module);
        jobs.add(module::compile);
      }
      linkUnits(plan).forEach(unit -> jobs.add(() -> compiler.generated(unit, false, false)));
      translation.forEach(
          unit ->
              jobs.add(
                  () -> compiler.generated(unit.get(), options.debug(), options.isInspected())));
      reporter.finished("translate");
      for (int i = 0; i < jobs.size(); i++) {
        reporter.doing("compiling " + (i + 1) + "/" + jobs.size());
        objects.add(jobs.get(i));
      }
    }
    for (ModuleCompiler module : modules) {
      moduleFiles.addAll(module.filesRead());
    }
    reporter.finished("compile");
    return objects;
  }

  private List<CUnit> translate(LinkRequest request) {
    return Translator.toC(request, translation());
  }

  /** These are hot only if C calls handlers through them. */
  private static List<CUnit> linkUnits(LinkPlan plan) {
    boolean hot = plan.header().isPresent();
    return plan.units().stream()
        .map(unit -> new CUnit(unit.name(), unit.text(), hot ? Tier.SPECULATED : Tier.COLD))
        .toList();
  }

  private List<CUnit> allUnits(LinkRequest request, LinkPlan plan) {
    return Stream.concat(translate(request).stream(), linkUnits(plan).stream()).toList();
  }

  private LinkPlan plan(LinkRequest request) throws RefusedException {
    return Linkage.plan(request, packages::has);
  }

  private LinkRequest request(Artifact artifact, Path output) {
    boolean typedEntries = options.typedEntries() && artifact != Artifact.EXECUTABLE;
    return new LinkRequest(
        program, artifact, options.platform(), physical(output), options.prefix(), typedEntries);
  }

  /** Resolves symbolic links in as much of an output's directory as exists already. */
  private static Path physical(Path output) {
    try {
      Path directory = output.resolveSibling(".").toFile().getCanonicalFile().toPath();
      return directory.resolve(String.valueOf(output.getFileName()));
    } catch (IOException e) {
      return output;
    }
  }

  private Workshop workshop(Cache cache, Scratch scratch) {
    return new Workshop(
        environment,
        tools,
        packages,
        cache,
        survey,
        reporter,
        installation.runtime(),
        scratch.directory());
  }

  private Backend.Options translation() {
    boolean forget = environment.get("CODE_VERIFY").orElse("").equals("untyped");
    var passes =
        new PassManager.Options(
            environment.isOn("CODE_VERIFY"),
            options.passes().skipped(),
            options.passes().printed(),
            reporter::print,
            reporter::passRan);
    return new Backend.Options(!options.debug(), options.debugInfo(), forget, passes);
  }

  /** Returns every source, header, module and library that has been read. */
  public Set<Path> filesRead() {
    var files = new LinkedHashSet<>(program.inputs().read());
    files.addAll(moduleFiles);
    return files;
  }

  /** Tells whether the launcher may stand in for this build while its inputs are unchanged. */
  public boolean isRepeatable() {
    return !reporter.isWatched()
        && options.passes().printed().isEmpty()
        && !packages.missedAny()
        && linkerKnowsInputs;
  }

  /** Returns all that the result rests on, down to the tools and the compiler itself. */
  public Survey inputs() throws IOException {
    tools.identity(Tool.NM);
    survey.noteRead(filesRead());
    survey.lookAt(packages.consulted());
    survey.lookAt(program.inputs().absent());
    survey.lookAt(program.inputs().absentDirectories());
    survey.lookAt(SafeFiles.list(installation.libraries()));
    survey.look(installation.launcher());
    survey.note(Jobs.await(runtime).stamps());
    return survey;
  }
}
