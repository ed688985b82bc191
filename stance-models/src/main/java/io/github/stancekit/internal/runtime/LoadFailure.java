package io.github.stancekit.internal.runtime;

import com.google.common.base.Throwables;
import io.github.stancekit.StanceException;
import java.io.IOException;
import java.util.Objects;

/** Explains in one line why a native library did not load, and what to do about it. */
public final class LoadFailure {
  private static final String BUILDS =
      "Linux on x86-64 or ARM64, macOS on Apple silicon, or Windows on x86-64";

  private LoadFailure() {}

  /** Takes the library's name for users, and whatever loading it threw. */
  public static StanceException of(String library, Throwable failure) {
    return of(library, failure, System.getProperty("os.name"));
  }

  static StanceException of(String library, Throwable failure, String system) {
    Throwable root = Throwables.getRootCause(failure);
    String cause =
        Objects.requireNonNullElse(root.getMessage(), root.toString()).replaceAll("\\s+", " ");
    return new StanceException(
        "cannot load the native code of "
            + library
            + " ("
            + cause.strip()
            + "); "
            + cure(root, cause, system),
        failure);
  }

  private static String cure(Throwable root, String cause, String system) {
    if (cause.matches(".*(in java.library.path|Unsupported (os|arch)|has no build).*")) {
      return "keep this platform's files in its jar, and run a 64-bit Java for " + BUILDS;
    }
    if (root instanceof IOException
        || cause.matches(".*(failed to map segment|not permitted|Permission denied).*")) {
      return "point java.io.tmpdir, and DJL_CACHE_DIR if it is set, to a folder that has room, can"
          + " be written and is not mounted noexec";
    }
    // Windows words its errors in the user's language, so only the system can be told.
    if (system.startsWith("Windows")) {
      return "install the latest Visual C++ Redistributable, and update the JDK, as Windows"
          + " prefers the msvcp140.dll in its bin folder even if that is too old";
    }
    if (system.startsWith("Mac")) {
      return "use macOS 13.4 or later on Apple silicon, with an ARM64 JDK";
    }
    if (cause.matches(".*(\\bld-linux-|Error relocating|Error loading shared library).*")) {
      return "use a Linux with glibc 2.28 or later, as Alpine's musl cannot run it";
    }
    return cause.contains("cannot open shared object")
        ? "install the system's package of that library"
        : "use a Linux with glibc 2.28 or later, such as RHEL 8, Debian 10 or Ubuntu 20.04, and"
            + " the version of its jar that stance-models declares";
  }
}
