package codelang.fuzz;

import static java.util.stream.Collectors.joining;

import codelang.fuzz.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes one valid program: some top-level variables, up to three handlers, and a main part that
 * loops, calls them and prints. Some handlers may be in a linked file, and all may be in a library.
 * Or it writes a {@link Scenario}. Its loops are counted and its recursion has fuel; the few that
 * run long or build huge values all the same are left for the interpreter's budget to reject.
 */
final class Generator {
  static final int MAX_HANDLERS = 3;

  /** The percentage of programs with loops that are a {@link Scenario} instead. */
  private static final int SCENARIOS = 30;

  /** A program in two parts, so that the second can be put under a condition. */
  record Program(int tag, String definitions, String main) {}

  private final Draft draft;
  private final Dice dice;
  private final Setting setting;
  private final Scope top = new Scope(Scope.Site.ENTRY);

  /** The handlers that print the variables of files which the main part cannot see. */
  private final List<String> reporters = new ArrayList<>();

  private final Optional<TreeWalk> walk;

  /** The line at which the second part starts. */
  private int split;

  private Generator(Draft draft) {
    this.draft = draft;
    this.dice = draft.dice;
    this.setting = draft.setting;
    this.walk = dice.percent(10) ? Optional.of(new TreeWalk(draft)) : Optional.empty();
  }

  /** Only the {@code last} program of a batch may leave work for a timer. */
  static Program generate(Dice dice, Setting setting, int tag, boolean last) {
    var draft = new Draft(dice, Style.draw(dice, dice.percent(setting.looping())), setting, tag);
    var generator = new Generator(draft);
    boolean timed = last && setting.pushes() == Setting.Pushes.TIMER;
    if (!timed && draft.style.loops() && dice.percent(SCENARIOS)) {
      generator.scenario(Scenario.draw(draft));
    } else if (setting.placement() == Setting.Placement.EXECUTABLE) {
      generator.executable(timed);
    } else {
      generator.libraryAndHost();
    }
    return new Program(
        tag, draft.text(0, generator.split), draft.text(generator.split, draft.lineCount()));
  }

  private void scenario(Scenario scenario) {
    boolean hosted = setting.placement() != Setting.Placement.EXECUTABLE;
    draft.inFile(setting.home(), () -> scenario.definitions(top));
    if (!hosted && dice.percent(20)) {
      split = draft.lineCount();
      scenario.main(top);
      return;
    }
    String name = draft.name("Main");
    draft.inFile(
        setting.home(), () -> draft.block(name + " =>", () -> scenario.main(top.inMain())));
    split = draft.lineCount();
    callMain(hosted ? new Scope(Scope.Site.HOST) : top, name, hosted ? Library.NAME : "this");
  }

  private void executable(boolean timed) {
    definitions();
    Optional<String> later = timed ? Optional.of(delays()) : Optional.empty();
    mainPart(top);
    reporters.forEach(reporter -> draft.line("emit " + reporter + " to this"));
    if (setting.pushes() == Setting.Pushes.NATIVE) {
      String reply = draft.name("r");
      draft.line("emit LastReply to pusher get " + reply);
      new Updates(draft, top).print(reply + ".value");
    }
    later.ifPresent(handler -> draft.line("emit " + handler + " to this"));
  }

  private void libraryAndHost() {
    Optional<String> main = dice.percent(40) ? Optional.of(draft.name("Main")) : Optional.empty();
    Optional<HostArrays> scan =
        dice.percent(40) ? Optional.of(new HostArrays(draft)) : Optional.empty();
    draft.inFile(
        setting.home(),
        () -> {
          definitions();
          main.ifPresent(name -> draft.block(name + " =>", () -> main(top.inMain())));
          scan.ifPresent(HostArrays::handler);
          reporter(top).ifPresent(reporters::add);
        });
    var host = new Scope(Scope.Site.HOST);
    if (main.isPresent()) {
      split = draft.lineCount();
      callMain(host, main.get(), Library.NAME);
      variables(host, 1);
      draft.handlers().forEach(new HandlerCalls(draft, host)::call);
    } else {
      mainPart(host);
    }
    scan.ifPresent(arrays -> arrays.calls(host));
    reporters.forEach(reporter -> draft.line("emit " + reporter + " to " + Library.NAME));
  }

  /** Writes the shared variables and the handlers. */
  private void definitions() {
    boolean driven =
        setting.placement() != Setting.Placement.EXECUTABLE
            || setting.pushes() != Setting.Pushes.NONE;
    int handlers =
        setting.dispatch() == Dispatch.LITERAL
            ? Math.max(driven ? 1 : 0, dice.pick(List.of(0, 0, 1, 1, 1, 2, 2, 3)))
            : dice.between(2, MAX_HANDLERS);
    int firstLinked = handlers > 0 && dice.percent(30) ? dice.below(handlers) : handlers;
    for (int position = 0; position < handlers; position++) {
      draft.add(signature(position, position >= firstLinked));
    }
    if (handlers > 0 && dice.percent(4)) {
      // Before any variable that the handler shares has a value.
      new HandlerCalls(draft, top).call(dice.pick(draft.handlers()));
    }
    if (dice.percent(driven || draft.style.theme() != Style.Theme.COMPUTING ? 80 : 55)) {
      variables(top, dice.between(1, 2));
    }
    if (firstLinked < handlers) {
      linkedFile(draft.handlers().subList(firstLinked, handlers));
    }
    draft.handlers().subList(0, firstLinked).forEach(signature -> handler(top, signature));
    walk.ifPresent(TreeWalk::handler);
  }

  private void linkedFile(List<Signature> handlers) {
    String name = draft.name("part");
    if (dice.percent(45)) {
      editionOneFile(name, handlers);
      return;
    }
    draft.inFile(
        name + ".code",
        () -> {
          var scope = new Scope(Scope.Site.LINKED);
          draft.line(Literals.DEFINE_INFINITY);
          variables(scope, dice.below(3));
          handlers.forEach(signature -> handler(scope, signature));
          reporter(scope).ifPresent(reporters::add);
        });
    draft.line("link \"" + name + "\"");
  }

  private void editionOneFile(String name, List<Signature> handlers) {
    String reporter = draft.name("Report");
    reporters.add(reporter);
    var exports = new ArrayList<Type.Field>();
    var writer = new EditionOne(draft, top.inEditionOneFile());
    draft.inFile(name + ".code", () -> exports.addAll(writer.file(handlers, reporter)));
    if (exports.isEmpty() || dice.percent(70)) {
      draft.line("link \"" + name + "\"");
      exports.forEach(export -> top.introduce(export.name(), export.type()));
    } else {
      String alias = draft.name("v");
      draft.line("link \"" + name + "\" as " + alias);
      top.introduce(alias, new Type.Struct("", exports));
    }
  }

  /** Writes a handler that prints a file's variables, if it has any, and gives its class. */
  private Optional<String> reporter(Scope file) {
    if (file.introduced().isEmpty()) {
      return Optional.empty();
    }
    String name = draft.name("Report");
    draft.block(name + " =>", () -> show(file, Stream.empty()));
    return Optional.of(name);
  }

  /** Writes a handler that has the timer push particles to the others, and gives its class. */
  private String delays() {
    var particles = new ArrayList<String>();
    for (int i = dice.between(2, 6); i > 0; i--) {
      particles.add(new HandlerCalls(draft, top).particle(dice.pick(draft.handlers())));
    }
    particles.addAll(reporters);
    reporter(top).ifPresent(particles::add);
    String name = draft.name("Later");
    draft.block(
        name + " =>",
        () ->
            particles.forEach(p -> draft.line("emit Delay { ms = 0, then = " + p + " } to timer")));
    return name;
  }

  /**
   * Writes the main part, mostly as a handler: the top level must stay small enough for the
   * optimiser to inline into. But only its loops are interrupted by pushes.
   */
  private void mainPart(Scope file) {
    if (dice.percent(setting.pushes() == Setting.Pushes.NATIVE ? 40 : 80)) {
      String name = draft.name("Main");
      draft.block(name + " =>", () -> main(file.inMain()));
      split = draft.lineCount();
      callMain(file, name, "this");
    } else {
      split = draft.lineCount();
      main(file);
    }
  }

  private void callMain(Scope file, String name, String target) {
    String answer = draft.name("r");
    draft.line("emit " + name + " to " + target + " get " + answer);
    show(file, Stream.of(answer));
  }

  private Signature signature(int position, boolean linked) {
    String className = draft.handlerClass(position);
    if (position > 0 && draft.setting.dispatch() != Dispatch.LITERAL) {
      Signature first = draft.handlers().get(0);
      return new Signature(
          position, linked, new Type.Struct(className, first.request().fields()), first.answer());
    }
    var parameters = new ArrayList<Type.Field>();
    for (int i = dice.between(1, 3); i > 0; i--) {
      parameters.add(
          new Type.Field(
              draft.name("p"), dice.percent(20) ? Scalar.INDEX : draft.palette.someType()));
    }
    var results = new ArrayList<Type.Field>();
    for (int i = dice.between(1, 2); i > 0; i--) {
      results.add(
          new Type.Field(
              draft.name("f"),
              dice.percent(70) ? dice.pick(parameters).type() : draft.palette.someType()));
    }
    if (draft.style.recursive() && dice.percent(40)) {
      // Room for the answer of an inner call, which makes a tree.
      results.add(new Type.Field(draft.name("f"), Scalar.ANY));
    }
    return new Signature(
        position,
        linked,
        new Type.Struct(className, parameters),
        new Type.Struct(draft.name("Done"), results));
  }

  private void variables(Scope scope, int count) {
    if (count > 0
        && draft.style.theme() == Style.Theme.STATE
        && scope.places(p -> true).isEmpty()) {
      // The state is made of copies of these, which keeps its literal short.
      for (Type record : draft.palette.records()) {
        new Updates(draft, scope).declare(record, new Expressions(draft, scope).fresh(record, 0));
      }
    }
    for (int i = 0; i < count; i++) {
      Type type = i == 0 ? draft.palette.mainType() : draft.palette.someType();
      if (dice.percent(type instanceof Scalar ? 50 : 25)) {
        new LibraryCalls(draft, scope).declare(type);
      } else {
        new Updates(draft, scope).declare(type, new Expressions(draft, scope).of(type, 0));
      }
    }
  }

  private void handler(Scope file, Signature signature) {
    Scope scope = file.inHandler(signature);
    draft.block(
        signature.bindIn(scope, draft.style.recursive()),
        () -> {
          var statements = new Statements(draft, scope);
          if (!draft.style.recursive() && dice.percent(20)) {
            statements.leave();
          }
          // Only a small handler is inlined into itself.
          boolean tiny = draft.style.recursive() && dice.percent(35);
          statements.fill(tiny ? 0 : dice.between(1, 7 / draft.handlers().size()));
          if (draft.style.recursive() && dice.percent(70)) {
            if (signature.answer().fields().stream()
                .anyMatch(field -> field.type() == Scalar.ANY)) {
              new Updates(draft, scope).declare(Scalar.ANY, "null");
            }
            new HandlerCalls(draft, scope)
                .call(dice.percent(50) ? signature : dice.pick(draft.handlers()));
            statements.fill(dice.below(2));
          }
          var expressions = new Expressions(draft, scope);
          String guard = dice.percent(8) ? "if " + expressions.condition(1) + ", " : "";
          draft.line(guard + "return " + expressions.of(signature.answer(), dice.between(0, 2)));
        });
  }

  private void main(Scope scope) {
    variables(scope, scope.places(p -> true).isEmpty() ? 2 : 1);
    new Updates(draft, scope)
        .declare(Scalar.WHOLE, new Expressions(draft, scope).literals().startOfASum());
    new Statements(draft, scope).fill(draft.style.loops() ? dice.below(2) : 8);
    var loops = new Loops(draft, scope);
    if (draft.style.loops() && (draft.handlers().isEmpty() || dice.percent(30))) {
      loops.write(draft.handlers().isEmpty() ? 9 : 4);
    }
    List<Signature> uncalled =
        draft.handlers().stream()
            .filter(
                h ->
                    scope.site() == Scope.Site.HOST
                        || !draft.mentionsAgain(h.request().className()))
            .toList();
    if (!draft.style.loops()) {
      uncalled.forEach(new HandlerCalls(draft, scope)::call);
    } else if (!uncalled.isEmpty()) {
      loops.callInLoop(uncalled);
    }
    if (scope.site() != Scope.Site.HOST) {
      walk.ifPresent(trees -> trees.calls(scope));
    }
    if (dice.percent(50)) {
      new RecordArrays(draft, scope).keepElement();
    }
    show(scope, Stream.empty());
  }

  /**
   * Prints most of a scope's variables. The others have their last use earlier, and may be moved.
   */
  private void show(Scope scope, Stream<String> also) {
    Stream<String> most =
        scope.introduced().stream().filter(variable -> dice.percent(85)).map(Place::path);
    String shown = Stream.concat(also, most).collect(joining(" "));
    new Updates(draft, scope).print(shown.isEmpty() ? scope.introduced().get(0).path() : shown);
  }
}
