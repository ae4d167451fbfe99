package codelang.codegen.emit;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.stringtemplate.v4.NoIndentWriter;
import org.stringtemplate.v4.ST;
import org.stringtemplate.v4.STErrorListener;
import org.stringtemplate.v4.STGroup;
import org.stringtemplate.v4.STGroupString;
import org.stringtemplate.v4.misc.STMessage;

/** A file of templates. They can read the components of records, and a fault in one is thrown. */
public final class Templates {
  /** Each file is compiled once in a JVM, which takes longer than a small program does. */
  private static final Map<String, STGroup> COMPILED = new ConcurrentHashMap<>();

  private final STGroup group;

  /** Loads the resource {@code file}, which lies beside {@code owner}. */
  public Templates(Class<?> owner, String file) {
    group = COMPILED.computeIfAbsent(owner.getName() + "/" + file, key -> compile(owner, file));
  }

  private static STGroup compile(Class<?> owner, String file) {
    STGroup group;
    try (var in = Objects.requireNonNull(owner.getResourceAsStream(file))) {
      group = new STGroupString(file, new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    group.setListener(new Strict());
    group.registerModelAdaptor(
        Record.class, (interpreter, template, record, property, name) -> read(record, name));
    // It would otherwise load at its first use, which two threads could reach at once.
    group.isDefined("any");
    return group;
  }

  /** Returns an instance whose first parameters have these values. Others can be added by name. */
  public ST of(String name, Object... arguments) {
    ST instance = group.getInstanceOf(name);
    var parameters = instance.impl.formalArguments.keySet().iterator();
    for (Object argument : arguments) {
      instance.add(parameters.next(), argument);
    }
    return instance;
  }

  /** Renders without the automatic indentation of {@link ST#render()}, which is slow. */
  String render(ST instance) {
    var text = new StringWriter();
    instance.write(new NoIndentWriter(text), Locale.ROOT, group.getListener());
    return text.toString();
  }

  private static Object read(Record record, String component) {
    try {
      Method accessor = record.getClass().getDeclaredMethod(component);
      accessor.setAccessible(true);
      return accessor.invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(component, e);
    }
  }

  /** By default, StringTemplate prints a fault and goes on to write wrong text. */
  private static final class Strict implements STErrorListener {
    @Override
    public void compileTimeError(STMessage message) {
      internalError(message);
    }

    @Override
    public void runTimeError(STMessage message) {
      internalError(message);
    }

    @Override
    public void IOError(STMessage message) {
      internalError(message);
    }

    @Override
    public void internalError(STMessage message) {
      throw new IllegalStateException(message.toString());
    }
  }
}
