package io.github.stancekit.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.StanceException;
import io.github.stancekit.models.Models;
import io.github.stancekit.testing.ChildJvm;
import io.github.stancekit.testing.TinyTransformer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadFailureTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Linux      | /old-linux/libm.so.6: version `GLIBC_2.27` not found              | RHEL 8
          Linux      | Error loading shared library ld-linux-x86-64.so.2: No such file   | musl
          Linux      | libstdc++.so.6: cannot open shared object file                    | install the system
          Linux      | libonnxruntime.so: failed to map segment from shared object       | noexec
          Linux      | no onnxruntime in java.library.path: /usr/lib                     | keep this platform
          Windows 11 | A dynamic link library (DLL) initialization routine failed        | msvcp140.dll
          Windows 10 | onnxruntime.dll: Eine DLL-Initialisierungsroutine ist gescheitert | msvcp140.dll
          Mac OS X   | Symbol not found: __ZNSt3__18to_charsEPcS0_d                      | macOS 13.4
          """)
  void namesTheCauseAndItsCure(String system, String cause, String cure) {
    Throwable failure = new ExceptionInInitializerError(new UnsatisfiedLinkError(cause + "\r\n"));
    assertThat(LoadFailure.of("ONNX Runtime", failure, system).getMessage())
        .contains("ONNX Runtime", cause, cure)
        .hasLineCount(1);
  }

  @Test
  void aRuntimeThatCannotLoadGivesTheSameLineEachTime() throws Exception {
    Path library = folder.resolve(System.mapLibraryName("onnxruntime"));
    Files.writeString(library, "not a library");
    List<String> lines = failures("onnxruntime.native.onnxruntime.path", library);
    assertThat(lines).hasSize(2).containsOnly(lines.get(0));
    assertThat(lines.get(0)).contains("native code of ONNX Runtime", library.toString());
  }

  @Test
  void aTokenizerThatCannotBeUnpackedNamesTheFolder() throws Exception {
    Path notAFolder = Files.createFile(folder.resolve("taken"));
    assertThat(failures("DJL_CACHE_DIR", notAFolder))
        .hasSize(2)
        .allSatisfy(
            line -> assertThat(line).contains("tokenizer", notAFolder.toString(), "DJL_CACHE_DIR"));
  }

  private List<String> failures(String property, Path value) throws Exception {
    Path model = TinyTransformer.write(folder.resolve("tiny"), "bert", TinyTransformer.ENTAILMENT);
    String output = ChildJvm.output(ChildJvm.of(LoadTwice.class, property, value, model).start());
    assertThat(output).endsWith("exit 0");
    return output.lines().filter(line -> line.startsWith("cannot")).toList();
  }

  static final class LoadTwice {
    private LoadTwice() {}

    public static void main(String[] args) {
      System.setProperty(args[0], args[1]);
      for (int attempt = 0; attempt < 2; attempt++) {
        try {
          Models.load(args[2]).close();
        } catch (StanceException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }
}
