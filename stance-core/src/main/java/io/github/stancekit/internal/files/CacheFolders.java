package io.github.stancekit.internal.files;

import java.nio.file.Path;
import java.util.Map;

/** Where caches are kept. */
public final class CacheFolders {
  private CacheFolders() {}

  /** Returns a folder of the library's own cache. */
  public static Path own(String folder) {
    String chosen = System.getProperty("stancekit.cache", System.getenv("STANCEKIT_CACHE"));
    return (chosen == null || chosen.isBlank()
            ? ofUser(System.getenv()).resolve("stancekit")
            : path(chosen))
        .resolve(folder);
  }

  /** Returns the folder under which programs keep their caches. */
  public static Path ofUser(Map<String, String> environment) {
    String xdg = environment.getOrDefault("XDG_CACHE_HOME", "");
    return xdg.isBlank()
        ? Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".cache")
        : path(xdg);
  }

  /** Reads a variable's path, in which no shell may have expanded the tilde. */
  public static Path path(String value) {
    return value.startsWith("~/")
        ? Path.of(System.getProperty("user.home"), value.substring(2))
        : Path.of(value);
  }
}
