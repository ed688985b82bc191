package io.github.stancekit.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import io.github.stancekit.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every public type, constructor and method of the API has a Javadoc comment, unless it overrides
 * one. Doclint cannot ask for this without also asking for a tag on every parameter.
 */
class JavadocTest {
  private static final Set<String> NOT_API = Set.of("stance-cli", "stance-bench", "stance-recipes");

  @Test
  void theApiIsDocumented() throws IOException {
    List<Path> sources = apiSources();
    assertThat(sources).anyMatch(file -> file.endsWith("StanceModel.java"));
    assertThat(String.join("\n", undocumented(sources))).as("without Javadoc").isEmpty();
  }

  @Test
  void theCheckFindsWhatAUserCanCall(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("Sample.java"),
            """
            /** Documented. */
            public class Sample {
              public Sample() {}
              /** */
              public void blank() {}
              /** Documented. */
              public void documented() {}
              @Override public String toString() { return ""; }
              void hidden() {}
              static class Hidden { public void inside() {} }
              public interface Nested { void implied(); private void own() {} }
            }
            """);
    assertThat(undocumented(List.of(file)))
        .containsExactly(
            file + ":3 <init>", file + ":5 blank", file + ":11 Nested", file + ":11 implied");
  }

  private static List<Path> apiSources() throws IOException {
    List<Path> sources = new ArrayList<>();
    try (Stream<Path> modules = Files.list(SharedData.root())) {
      for (Path module : modules.sorted().toList()) {
        String name = module.getFileName().toString();
        Path root = module.resolve("src/main/java");
        if (name.startsWith("stance-") && !NOT_API.contains(name) && Files.isDirectory(root)) {
          try (Stream<Path> files = Files.walk(root)) {
            files
                .filter(file -> file.toString().endsWith(".java"))
                .filter(file -> !root.relativize(file).toString().contains("internal"))
                .sorted()
                .forEach(sources::add);
          }
        }
      }
    }
    return sources;
  }

  private static List<String> undocumented(List<Path> sources) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<String> found = new ArrayList<>();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  null,
                  files,
                  null,
                  List.of("-proc:none"),
                  null,
                  files.getJavaFileObjectsFromPaths(sources));
      for (CompilationUnitTree unit : task.parse()) {
        for (Tree type : unit.getTypeDecls()) {
          visit(Trees.instance(task), new TreePath(new TreePath(unit), type), found);
        }
      }
    }
    return found;
  }

  private static void visit(Trees trees, TreePath path, List<String> found) {
    if (path.getLeaf() instanceof ClassTree type && isVisible(path, type.getModifiers())) {
      require(trees, path, type.getSimpleName(), found);
      type.getMembers().forEach(member -> visit(trees, new TreePath(path, member), found));
    } else if (path.getLeaf() instanceof MethodTree method
        && isVisible(path, method.getModifiers())
        && method.getModifiers().getAnnotations().stream()
            .noneMatch(annotation -> annotation.toString().equals("@Override"))) {
      require(trees, path, method.getName(), found);
    }
  }

  private static boolean isVisible(TreePath path, ModifiersTree modifiers) {
    Set<Modifier> flags = modifiers.getFlags();
    return path.getParentPath().getLeaf().getKind() == Tree.Kind.INTERFACE
        ? !flags.contains(Modifier.PRIVATE)
        : flags.contains(Modifier.PUBLIC) || flags.contains(Modifier.PROTECTED);
  }

  private static void require(Trees trees, TreePath path, CharSequence name, List<String> found) {
    String comment = trees.getDocComment(path);
    if (comment == null || comment.isBlank()) {
      CompilationUnitTree unit = path.getCompilationUnit();
      long start = trees.getSourcePositions().getStartPosition(unit, path.getLeaf());
      long line = unit.getLineMap().getLineNumber(start);
      found.add(unit.getSourceFile().getName() + ":" + line + " " + name);
    }
  }
}
