package codelang.compiler.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.source.SourceFile;
import codelang.harness.Workspace;
import codelang.loader.LinkMode;
import codelang.loader.SearchSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What later phases are promised about a resolved program, beyond how it runs. */
class FrontendTest {
  private Workspace workspace;

  @BeforeEach
  void makeWorkspace(@TempDir Path directory) {
    workspace = new Workspace(directory);
  }

  private Program load(String main) throws RefusedException {
    Path root = workspace.write("main.code", main).path("");
    return Frontend.load(Path.of("main.code"), new SearchSettings(Map.of(), LinkMode.STATIC, root));
  }

  private static Variable assigned(List<Stmt> statements, int index) {
    return ((Stmt.Assign) statements.get(index)).variable();
  }

  @Test
  void aHandlerSharesOnlyTheVariablesAboveIt() throws RefusedException {
    Program program = load("above = 0, other = 0\nTap =>\n above = 1\n below = 1\nbelow = 0\n");
    List<Stmt> top = program.statements();
    List<Stmt> body = program.handlers().get(0).body();

    assertThat(assigned(body, 0)).isSameAs(assigned(top, 0));
    assertThat(assigned(body, 1)).isNotSameAs(assigned(top, 2));
    assertThat(assigned(body, 1).isTopLevel()).isFalse();
    assertThat(List.of(assigned(top, 0), assigned(top, 1), assigned(top, 2)))
        .extracting(Variable::isUsedByHandler)
        .containsExactly(true, false, false);
  }

  @Test
  void onlyAFileWithDefinitionsIsIncludedOnce() throws RefusedException {
    workspace.write("plain.code", "n = 1\n").write("defines.code", "type Id = Number\n");
    Program program = load("link \"plain\"\nlink \"defines\"\nlink \"plain\"\nlink \"defines\"\n");

    assertThat(program.statements())
        .extracting(statement -> ((Stmt.Include) statement).file().displayPath())
        .containsExactly("plain.code", "defines.code", "plain.code");
    assertThat(program.files())
        .extracting(SourceFile::displayPath)
        .containsExactly("main.code", "plain.code", "defines.code");
  }

  @Test
  void aLabelFindsATypeOfAFileLinkedLater() throws RefusedException {
    workspace.write("types.code", "type Id = Number\n");
    Program program = load("ok = 1 ∈ Id\nlink \"types\"\n");
    var test = (Expr.Member) ((Stmt.Assign) program.statements().get(0)).value();
    assertThat(test.label()).isEqualTo(new Label.Named("Id"));
  }

  @Test
  void aPureModuleLinkedAgainIsTheSameLink() throws RefusedException {
    workspace.write("helper.code", "link \"math\" as math\n");
    Program program = load("link \"helper\"\nlink \"math\" as math\nlink \"math\" as other\n");

    assertThat(program.nativeLinks())
        .extracting(NativeLink::alias)
        .containsExactly("math", "other");
    var again = (Stmt.LinkNative) program.statements().get(1);
    assertThat(again.repeated()).isTrue();
    assertThat(again.link().index()).isZero();
  }

  @Test
  void inEditionOneTheLatestLinkOfAnAliasWins() throws RefusedException {
    Program program = load("let m = 1\nlink \"math\" as m\nlink \"strings\" as m\nemit A to m\n");
    var target = (Target.Native) ((Stmt.Emit) program.statements().get(3)).target();
    assertThat(target.link().reference()).isEqualTo("strings");
  }

  @Test
  void aNameExportedTwiceKeepsItsPlaceAndItsLastVariable() throws RefusedException {
    Program program = load("export let a = 1\nexport let b = 2\nexport let a = 3\n");
    assertThat(program.exports())
        .containsExactly(assigned(program.statements(), 2), assigned(program.statements(), 1));
  }

  @Test
  void onlyEditionTwoHasTheTraceHook() throws RefusedException {
    assertThat(load("Trace => return Done\n").handlers().get(0).isTraceHook()).isTrue();
    assertThat(load("Trace => {}\n").handlers().get(0).isTraceHook()).isFalse();
  }

  @Test
  void recordsWhatWasReadAndWhatWasLookedFor() throws RefusedException {
    workspace.write("helper.code", "");
    Program program = load("link \"helper\"\nlink \"math\" as math\n");

    assertThat(program.inputs().read())
        .containsExactly(workspace.path("main.code"), workspace.path("helper.code"));
    assertThat(program.inputs().absent())
        .contains(workspace.path("helper"), workspace.path("math.code"));
  }
}
