package io.github.stancekit.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.github.stancekit.testing.SharedData;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md that the dependency checks in the build cannot see. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("-test"))
          .importPackages("io.github.stancekit");

  private static final String CHAT_MODEL_SEAM =
      "io.github.stancekit.llm.LlmModel.builder(dev.langchain4j.model.chat.ChatModel)";

  /**
   * The only dependencies that close a cycle of packages. Released methods force them: {@code
   * Dataset.read} and {@code write}, and {@code load}, {@code save} and {@code writeTo}.
   */
  private static final Set<String> FORCED =
      Set.of(
          "Dataset > data", "DatasetFile > data", "StanceModel > modelfile", "Encoder > modelfile");

  private static boolean isApi(JavaClass type) {
    return type.getModifiers().contains(JavaModifier.PUBLIC)
        && !type.getPackageName().matches(".*\\.(internal|cli)(\\..*)?")
        && type.getEnclosingClass().map(ArchitectureTest::isApi).orElse(true);
  }

  @Test
  void publicSignaturesShowOnlyTheJdkAndTheApi() {
    List<String> leaks = new ArrayList<>();
    for (JavaClass type : CLASSES.stream().filter(ArchitectureTest::isApi).toList()) {
      for (JavaMember member : type.getMembers()) {
        if (member.getModifiers().contains(JavaModifier.PUBLIC)
            && !member.getModifiers().contains(JavaModifier.SYNTHETIC)) {
          member.getAllInvolvedRawTypes().stream()
              .filter(used -> !used.isPrimitive() && !used.getName().startsWith("java."))
              .filter(used -> !used.getName().startsWith("io.github.stancekit") || !isApi(used))
              // Taking any of LangChain4j's chat models is what this one method is for.
              .filter(used -> !member.getFullName().equals(CHAT_MODEL_SEAM))
              .forEach(used -> leaks.add(member.getFullName() + " shows " + used.getName()));
        }
      }
    }
    assertThat(leaks).isEmpty();
  }

  @Test
  void noPublicTypeHasAHiddenSupertype() {
    assertThat(CLASSES.stream().filter(ArchitectureTest::isApi))
        .allSatisfy(
            type ->
                assertThat(type.getAllClassesSelfIsAssignableTo())
                    .as(type.getName())
                    .allMatch(
                        parent ->
                            parent.getName().startsWith("java.")
                                || (parent.getName().startsWith("io.github.stancekit")
                                    && isApi(parent))));
  }

  @Test
  void noPublicValueIsARecord() {
    assertThat(CLASSES.stream().filter(ArchitectureTest::isApi).filter(JavaClass::isRecord))
        .isEmpty();
  }

  /** Reads the sources, as a constant leaves no trace of its class in the compiled code. */
  @Test
  void theCommandLineUsesOnlyTheApi() {
    assertThat(MainClasses.sources(SharedData.root().resolve("stance-cli/src/main/java")))
        .isNotEmpty()
        .noneMatch(source -> MainClasses.read(source).contains(".internal."));
  }

  @Test
  void noPackageIsSplitOverModules() {
    Map<String, Set<String>> modules =
        CLASSES.stream()
            .collect(
                Collectors.groupingBy(
                    JavaClass::getPackageName,
                    Collectors.mapping(
                        type ->
                            type.getSource()
                                .orElseThrow()
                                .getUri()
                                .toString()
                                .replaceFirst("io/github/stancekit/(?!stance-).*", ""),
                        Collectors.toSet())));
    assertThat(modules).allSatisfy((name, places) -> assertThat(places).as(name).hasSize(1));
  }

  @Test
  void nativeEnginesStayInTheirOwnPackages() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "..internal.torch..", "..internal.checkpoint..", "..internal.onnx..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("ai.djl..", "ai.onnxruntime..")
        .check(CLASSES);
  }

  @Test
  void langChain4jStaysInItsOwnModule() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..stancekit.llm..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.langchain4j..")
        .check(CLASSES);
  }

  @Test
  void nothingUsesJavaSerializationAndOnlyTheHubAndEndpointClientsUseTheNetwork() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(java.io.ObjectInputStream.class, java.io.ObjectOutputStream.class)
        .check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackage("..internal.hub..")
        .and()
        .haveNameNotMatching(".*\\.llm\\.EndpointTransport")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            HttpURLConnection.class, java.net.Socket.class, java.net.http.HttpClient.class)
        .check(CLASSES);
  }

  @Test
  void packagesFormNoCycleButThoseThatReleasedMethodsForce() {
    Map<String, Set<String>> uses = new TreeMap<>();
    Set<String> forced = new HashSet<>();
    for (JavaClass type : CLASSES) {
      for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
        String used = dependency.getTargetClass().getBaseComponentType().getPackageName();
        String edge = (type.getName() + " > " + used).replace("io.github.stancekit.", "");
        if (FORCED.contains(edge)) {
          forced.add(edge);
        } else if (used.startsWith("io.github.stancekit") && !used.equals(type.getPackageName())) {
          uses.computeIfAbsent(type.getPackageName(), name -> new TreeSet<>()).add(used);
        }
      }
    }
    assertThat(forced).as("the exceptions that are still needed").isEqualTo(FORCED);
    assertThat(uses).hasSizeGreaterThan(40);
    assertThat(inCycles(uses)).as("packages in cycles, with what they use").isEmpty();
  }

  @Test
  void aCycleIsFoundWithoutWhatLeadsIntoItOrOutOfIt() {
    assertThat(
            inCycles(
                Map.of(
                    "in",
                    Set.of("a"),
                    "a",
                    Set.of("b"),
                    "b",
                    Set.of("a", "out"),
                    "out",
                    Set.of("leaf"))))
        .containsOnlyKeys("a", "b");
  }

  /** Peels off the packages that use none of the rest, or that none of the rest uses. */
  private static Map<String, Set<String>> inCycles(Map<String, Set<String>> uses) {
    Map<String, Set<String>> rest = new TreeMap<>(uses);
    rest.entrySet()
        .removeIf(
            entry ->
                entry.getValue().stream().noneMatch(uses::containsKey)
                    || uses.values().stream().noneMatch(used -> used.contains(entry.getKey())));
    return rest.size() == uses.size() ? rest : inCycles(rest);
  }

  /** Reads the sources, as {@code stance-spark} is not on this class path. */
  @Test
  void noTwoFilesOrPublicTypesOfTheLibraryShareAName() throws IOException {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> modules =
        Files.newDirectoryStream(Path.of(System.getProperty("stancekit.root")), "stance-*")) {
      for (Path module : modules) {
        Path sources = module.resolve("src/main/java");
        if (Files.isDirectory(sources) && !module.toString().matches(".*stance-(bench|recipes)")) {
          try (Stream<Path> files = Files.walk(sources)) {
            files
                .map(file -> file.getFileName().toString())
                .filter(name -> name.matches("\\w+\\.java"))
                .forEach(name -> names.add(name.replace(".java", "")));
          }
        }
      }
    }
    CLASSES.stream()
        .filter(type -> type.isNestedClass() && isApi(type))
        .map(JavaClass::getSimpleName)
        .filter(name -> !name.equals("Builder"))
        .forEach(names::add);
    assertThat(names.containsAll(List.of("StanceColumns", "Flag"))).isTrue();
    Set<String> seen = new HashSet<>();
    assertThat(names.stream().filter(name -> !seen.add(name))).isEmpty();
  }
}
