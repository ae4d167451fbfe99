package codelang.compiler.linkage;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A Code program as the host of guests. */
class HostingTest {
  private static final String GUEST =
      """
      Use { ref, particle } =>
          link ref as m
          emit particle to m get answer
          return Used { answer = answer }
      Ping {} => return Pong {}
      """;

  @TempDir Path directory;

  @Test
  void theOfferHandlerDecidesWhatEachLinkGets() {
    new Rig(directory)
        .module("bare")
        .library("guest", GUEST)
        .run(
            """
            offers = []
            guest = null
            Offer { app, name } =>
                offers += "$app $name"
                if name = "mail", return Offered {}
                if name = "bare", return Own {}
                if name = "fs", return Denied {}
                if name = "env", assert false
            Module { app, name, particle } =>
                if particle ∈ Quiet, return Fine {}
                if particle ∈ Leave, unlink guest
                if particle ∈ Send
                    emit Ping {} to guest get back
                    return Sent { app = app, name = name, to_whom = particle.who, back = back }
            if true
                link "guest.so" as opened
                guest = opened
            mail = "/x/mail-linux-x86_64.so"
            emit Use { ref = mail, particle = Send { who = "a" } } to guest get sent
            assert sent.answer = Sent { app = "./guest.so", name = "mail", to_whom = "a", back = Pong {} }
            emit Use { ref = "bare.so", particle = Count {} } to guest get own
            emit Use { ref = "math", particle = Abs { value = -2 } } to guest get pure
            assert own.answer = 1 and pure.answer.value = 2
            loop name over ["fs", "env"]
                emit Use { ref = name + ".so", particle = Any {} } to guest get { answer }
                assert answer.source = "host"
                assert answer.message = "module '$name' is not offered by the host"
            emit Use { ref = "process", particle = Exit {} } to guest get refused
            assert refused.source = "core"
            assert refused.message = "module 'process' is not offered by the host"
            assert offers[1, 3) = ["./guest.so bare", "./guest.so fs"] and offers[5] = null

            emit Use { ref = mail, particle = Leave {} } to guest get last
            assert last = Used { answer = null }
            Again {} => emit Ping {} to guest
            emit Again {} to this get gone
            assert gone.message = "this module has been unlinked"
            """)
        .warns("assertion failed");
  }

  @Test
  void aGuestsTopLevelLinksAreOfferedTooAndItsStandInsStopWithIt() {
    new Rig(directory)
        .library(
            "guest",
            """
            link "console" as term
            Work {} =>
                emit Print { value = "first" } to term
                emit Print { value = "second" } to term get second
                return second
            """)
        .run(
            """
            link "console" as term
            let guest = null
            Offer { name } => { return Offered {} }
            Organelle { name, particle } => {
                emit Print { value = name + " " + particle.value } to term
                unlink guest
            }
            if true {
                link "guest.so" as opened
                guest = opened
            }
            emit Work {} to guest get r
            assert r.source = "host" and r.message = "this module's application has been stopped"
            """)
        .prints("console first\n");
  }

  @ParameterizedTest
  @EnumSource(names = {"ADDRESS", "THREAD"})
  void withNoOfferHandlerAServingGuestKeepsItsHostAwake(Rig.Checks checks) {
    new Rig(directory, checks)
        .module("pusher")
        .library(
            "guest",
            """
            link "console" as term
            link "pusher.so" as pusher
            ticks = 0
            Tick { n } =>
                ticks += 1
                if ticks = 2000, emit Print { value = "done" } to term
                return Tock { n = n }
            Begin {} => emit Start { count = 500 } to pusher
            """)
        .run("if true\n    link \"guest.so\" as guest\n    emit Begin {} to guest\n")
        .prints("done\n");
  }

  @Test
  void anOlderGuestIsNeverToldToOpenAFileItself() {
    var rig = new Rig(directory).module("old_guest").module("pusher");
    rig.run(
            """
            Offer { name } =>
                if name = "pusher" or name = "strings", return Own {}
            if true
                link "old_guest.so" as guest
                emit Use { ref = "bare.so", particle = Count {} } to guest get refused
                assert refused.message = "module 'bare' is not offered by the host"
                emit Use { ref = "/x/strings.so", particle = UrlEncode { value = " " } } to guest get r
                assert r.value = "%20"
                loop once over [1]
                    emit Use { ref = "pusher.so", particle = Replies {} } to guest get replies
                    assert replies = 0
                emit Pushes {} to guest get pushes
                assert pushes = 1
                emit FromThread {} to guest get stray
                assert stray.message = "a host's module answers only on the thread that called the guest"
            """)
        .prints("");
    rig.run(
            """
            if true
                link "old_guest.so" as guest
                emit Use {} to guest get answer
                assert answer = "unhosted"
            """)
        .prints("");
  }

  @Test
  void whatGoesWrongWithAnOlderGuestsOwnModulesIsReported() {
    new Rig(directory)
        .module("old_guest")
        .run(
            """
            Offer {} => return Own {}
            if true
                link "old_guest.so" as guest
                emit Use { ref = "absent.so" } to guest
                emit Use { ref = "timer", particle = Delay { ms = 0, then = Sour } } to guest
                emit Use { ref = "timer", particle = Sleep { ms = 50 } } to guest
            """)
        .warns(
            "cannot open a module for the guest './old_guest.so': cannot load native module"
                + " './absent.so': No such file or directory",
            "sour");
  }

  @Test
  void aTopLevelLinkIsNoGuest() {
    new Rig(directory)
        .module("bare")
        .library(
            "guest", "link \"bare.so\" as bare\nLimit {} => return Is { value = bare.limit }\n")
        .run(
            """
            link "guest.so" as guest
            Offer {} => return Denied {}
            emit Limit {} to guest get limit
            assert guest = {} and limit.value = 12
            """)
        .prints("");
  }
}
