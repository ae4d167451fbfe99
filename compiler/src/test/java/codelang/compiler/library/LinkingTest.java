package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.testing.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What linking a bundled module costs a program, and what it asks of the machine. */
final class LinkingTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path directory) {
    workspace = new Workspace(directory);
  }

  private Workspace withoutSystemLibraries() {
    return workspace.with("PKG_CONFIG_LIBDIR", workspace.in("no-packages").path(".").toString());
  }

  @ParameterizedTest
  @CsvSource({
    "regex, libpcre2-dev",
    "http_server, libmicrohttpd-dev",
    "http_client, libcurl4-openssl-dev"
  })
  void aMissingLibraryIsOneErrorNamingItsPackage(String module, String debianName) {
    String errors =
        withoutSystemLibraries()
            .write("main.code", "link \"" + module + "\" as m\n")
            .code("build", "main.code")
            .failsWith(debianName)
            .err();
    assertThat(errors).containsOnlyOnce("error");
  }

  @Test
  void aComputedLinkBuildsWithoutThemAndFailsOnlyWhenItNamesOne() {
    String out =
        withoutSystemLibraries()
            .run(
                """
                link "console" as c
                Ask { name } =>
                    link "$name" + ".so" as m
                    emit Abs { value = -2 } to m get answer
                    unlink m
                    return answer
                loop name over ["math", "http_client"]
                    emit Ask { name = name } to this get answer
                    emit Print { value = "$answer" } to c
                """)
            .succeeds()
            .out();
    assertThat(out)
        .startsWith("{\"_class\":\"AbsResult\",\"value\":2}\n")
        .contains("libcurl4-openssl-dev");
  }

  @Test
  void onlyTheParticlesThatAreSentAreLinked() {
    workspace.build(
        """
        link "console" as c
        link "strings" as strings
        emit ReadAll to c get input
        emit Trim { value = input.value } to strings get trimmed
        emit Print { value = trimmed.value } to c
        """);
    assertThat(workspace.exec("nm", "program").succeeds().out())
        .contains("code_rt_strings_Trim")
        .doesNotContain("code_rt_strings_Pad", "code_rt_console_Open", "code_rt_fs_");
  }
}
