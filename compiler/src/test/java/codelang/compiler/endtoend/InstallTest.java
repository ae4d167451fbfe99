package codelang.compiler.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import codelang.harness.Checkout;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Installs the compiler as users do, then builds and runs samples from somewhere else. */
final class InstallTest {
  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws =
        new Workspace(directory)
            .with("PATH", System.getenv("PATH"))
            .with("CHECKOUT", Checkout.ROOT.toString())
            .with("LC_ALL", "C");
  }

  /** Leaves build/ as it is, since other tests are using it. */
  private Outcome make(String goals) {
    return ws.shell("make -s -C \"$CHECKOUT\" -o all " + goals);
  }

  private Workspace withCommandsFrom(String directory) {
    return ws.with("PATH", ws.path(directory) + ":" + System.getenv("PATH"));
  }

  @Test
  void fromTheTarballReadOnlyAndThroughSymbolicLinks() {
    make("dist").succeeds();
    String version = ws.code("version").out().replaceFirst("(?s).*\\(codelang (.*)\\).*", "$1");
    ws.with("NAME", "code-" + version)
        .shell(
            """
            set -e
            mkdir 'my tools' bin
            tar -C 'my tools' -xf "$CHECKOUT/build/$NAME.tar.gz"
            chmod -R a-w 'my tools'
            ln -s "my tools/$NAME/bin/code" first
            ln -s ../first bin/code
            touch unpacked
            """)
        .succeeds();
    Workspace project = withCommandsFrom("bin").in("project").copy("samples/make-project");
    project
        .shell("make -s invoice till-static && ./invoice && ./till-static")
        .prints("invoice: 12.50 EUR\ntill: 10\n");
    ws.shell("find 'my tools' -newer unpacked").prints("");

    ws.shell("chmod -R u+w 'my tools' && rm -r 'my tools' && mv project/invoice . && rm -r project")
        .succeeds();
    ws.exec("env", "-i", "./invoice").prints("invoice: 12.50 EUR\n");
  }

  @Test
  void fromACloneInADirectoryWithASpace() {
    assumeTrue(Files.exists(Checkout.ROOT.resolve(".git")), "this is not a git checkout");
    ws.needs("git", "mvn")
        .shell(
            """
            set -e
            git -c safe.directory='*' clone -q "$CHECKOUT" 'my clone'
            make -C 'my clone' install PREFIX="$PWD/my prefix"
            rm -rf 'my clone'
            """)
        .succeeds();
    withCommandsFrom("my prefix/bin")
        .in("élsewhere")
        .copy("samples/hello")
        .exec("code", "run")
        .prints("Hello, world!\n");
  }

  @Test
  void stagedUnderAnotherNameAndRemovedAgain() {
    String where = " DESTDIR=\"$PWD/stage\" PREFIX=/opt/x";
    ws.write("stage/opt/x/bin/code", "an editor");
    assertThat(make("install" + where).err()).contains("is another program", "NAME=");
    make("uninstall" + where).succeeds();

    make("install NAME=codec" + where).succeeds();
    assertThat(ws.path("stage/opt/x/share/man/man1/codec.1")).isNotEmptyFile();
    assertThat(ws.read("stage/opt/x/share/bash-completion/completions/codec"))
        .contains("_complete_codec");
    ws.shell("mv stage/opt/x moved && moved/bin/codec version && mv moved stage/opt/x")
        .prints(ws.code("version").out());

    make("uninstall NAME=codec" + where).succeeds();
    ws.shell("find stage ! -type d").prints("stage/opt/x/bin/code\n");
  }
}
