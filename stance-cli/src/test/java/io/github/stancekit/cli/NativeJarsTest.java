package io.github.stancekit.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor.Version;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** Every Linux library that a prediction may load must run on RHEL 8, the oldest supported. */
class NativeJarsTest {
  private static final Map<String, String> IN_RHEL_8 =
      Map.of("GLIBC_", "2.28", "GLIBCXX_", "3.4.25", "CXXABI_", "1.3.11");

  @Test
  void noNativeNeedsMoreThanGlibc228() throws IOException {
    Map<String, String> glibc = new TreeMap<>();
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      // PyTorch only trains, and Jazzer only fuzzes.
      if (!jar.endsWith(".jar") || new File(jar).getName().matches("(pytorch|jazzer).*")) {
        continue;
      }
      try (ZipFile zip = new ZipFile(jar)) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          String name = entry.getName();
          if (name.matches("(?i).*linux.(x64|x86.64|amd64|aarch64)/.*\\.so")
              && !glibc.containsKey(name)) {
            String bytes = new String(zip.getInputStream(entry).readAllBytes(), ISO_8859_1);
            glibc.put(name, newest(bytes, "GLIBC_").toString());
            IN_RHEL_8.forEach(
                (prefix, limit) ->
                    assertThat(newest(bytes, prefix))
                        .as("%s of %s in %s", prefix, name, jar)
                        .isLessThanOrEqualTo(Version.parse(limit)));
          }
        }
      }
    }
    for (String library : new String[] {"libonnxruntime.so", "libtokenizers.so"}) {
      assertThat(glibc.entrySet())
          .filteredOn(found -> found.getKey().endsWith(library))
          .hasSize(2)
          .allMatch(found -> found.getValue().startsWith("2."));
    }
  }

  /** The versions that a library needs are whole strings in its table of dynamic symbols. */
  private static Version newest(String bytes, String prefix) {
    Version newest = Version.parse("0");
    String start = "\0" + prefix;
    for (int at = bytes.indexOf(start); at >= 0; at = bytes.indexOf(start, at + 1)) {
      String number = bytes.substring(at + start.length(), bytes.indexOf('\0', at + 1));
      if (number.matches("[0-9.]+") && Version.parse(number).compareTo(newest) > 0) {
        newest = Version.parse(number);
      }
    }
    return newest;
  }
}
