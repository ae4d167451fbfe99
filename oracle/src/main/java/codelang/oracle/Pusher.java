package codelang.oracle;

import static codelang.oracle.Value.Null.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;

import codelang.oracle.Value.Entry;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The model of {@code pusher.c}, a native module whose pushes come at foreseeable moments. */
public final class Pusher implements Recipient {
  public static final String FILE = "pusher.c";

  private final Pushes pushes;
  private final String alias;
  private String lastReply = "";

  Pusher(Pushes pushes, String alias) {
    this.pushes = pushes;
    this.alias = alias;
  }

  /** The text of the module, to be put beside a program that links it. */
  public static String source() {
    try (InputStream resource = Pusher.class.getResourceAsStream(FILE)) {
      return new String(resource.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Value answer(String className, Obj particle) {
    if (className.equals("Push")) {
      if (!(particle.get("value") instanceof Obj pushed && pushed.get(Obj.CLASS) instanceof Str)) {
        throw new NoVerdict("only pushes of particles are modelled");
      }
      pushes.add(new Pushes.Push(alias, pushed, false, answer -> lastReply = Text.of(answer)));
    }
    return className.equals("LastReply")
        ? Obj.particle("Reply", new Entry("value", new Str(lastReply)))
        : NULL;
  }
}
