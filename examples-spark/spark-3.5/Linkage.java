import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.MethodNode;

/**
 * Lists the calls that would fail with Spark's old libraries first on the class path, as one job
 * runs few of them. A class that only our newer Guava or Commons has is still found, but then calls
 * into the old one, so such calls are followed.
 */
public final class Linkage {
  private static final String SHARED =
      "(com/google|com/fasterxml|org/apache/(commons|spark)|org/slf4j|scala)/.*";

  private final List<String> jobJars;
  private final Map<String, Optional<ClassNode>> classes = new HashMap<>();
  private final Set<MethodNode> seen = new HashSet<>();
  private final Set<String> faults = new TreeSet<>();

  private Linkage(List<String> jobJars) {
    this.jobJars = jobJars;
  }

  public static void main(String[] args) throws IOException {
    Linkage check = new Linkage(List.of(args[0].split(File.pathSeparator)));
    for (String jar : check.jobJars) {
      try (ZipFile zip = new ZipFile(jar)) {
        zip.stream()
            .map(ZipEntry::getName)
            .filter(name -> name.matches("io/github/stancekit/.*\\.class"))
            .flatMap(name -> check.load(name.replace(".class", "")).stream())
            .forEach(own -> own.methods.forEach(method -> check.visit(own.name, method)));
      }
    }
    check.faults.forEach(System.err::println);
    System.exit(check.faults.isEmpty() && !check.seen.isEmpty() ? 0 : 1);
  }

  private void visit(String path, MethodNode method) {
    if (!seen.add(method)) {
      return;
    }
    for (AbstractInsnNode step : method.instructions) {
      if (step instanceof MethodInsnNode call) {
        link(path, call.owner, call.name, call.desc);
      } else if (step instanceof FieldInsnNode field) {
        link(path, field.owner, field.name, field.desc);
      } else if (step instanceof InvokeDynamicInsnNode lambda) {
        for (Object argument : lambda.bsmArgs) {
          if (argument instanceof Handle body) {
            link(path, body.getOwner(), body.getName(), body.getDesc());
          }
        }
      }
    }
  }

  private void link(String path, String owner, String name, String descriptor) {
    if (!owner.matches(SHARED)) {
      return;
    }
    Optional<ClassNode> declaring = declaring(owner, name + descriptor);
    if (declaring.isEmpty()) {
      faults.add(path + " needs " + owner + "." + name + descriptor + ", which Spark 3.5 lacks");
    } else if (isFromTheJob(declaring.get().name)) {
      for (MethodNode method : declaring.get().methods) {
        if (method.name.equals("<clinit>")
            || (method.name + method.desc).equals(name + descriptor)) {
          visit(path + " > " + owner + "." + name, method);
        }
      }
    }
  }

  private Optional<ClassNode> declaring(String owner, String member) {
    return load(owner)
        .flatMap(
            type -> {
              if (type.methods.stream().anyMatch(m -> member.equals(m.name + m.desc))
                  || type.fields.stream().anyMatch(f -> member.equals(f.name + f.desc))) {
                return Optional.of(type);
              }
              return Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                  .flatMap(parent -> declaring(parent, member).stream())
                  .findFirst();
            });
  }

  private boolean isFromTheJob(String name) {
    String place = Objects.requireNonNull(ClassLoader.getSystemResource(name + ".class")).getPath();
    return jobJars.stream().anyMatch(jar -> place.contains("/" + new File(jar).getName() + "!"));
  }

  private Optional<ClassNode> load(String name) {
    return classes.computeIfAbsent(name, Linkage::read);
  }

  private static Optional<ClassNode> read(String name) {
    try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
      if (in == null) {
        return Optional.empty();
      }
      ClassNode type = new ClassNode();
      new ClassReader(in).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      return Optional.of(type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
