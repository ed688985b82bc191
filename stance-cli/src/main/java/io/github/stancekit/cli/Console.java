package io.github.stancekit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.Progress;
import io.github.stancekit.StanceException;
import io.github.stancekit.data.OutputGuard;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Results go to standard output, in UTF-8; progress and warnings go to standard error. */
final class Console {
  private static Writer out = new OutputStreamWriter(System.out, UTF_8);
  private static ProgressLine progress = new ProgressLine(Boolean.getBoolean("stance.progressBar"));

  /** Standard error, where the library's log lines get their flags. */
  private static final class Messages extends PrintStream {
    private final PrintStream err;

    Messages(PrintStream err) {
      super(err, true, Charset.defaultCharset());
      this.err = err;
    }

    @Override
    public void println(@Nullable String line) {
      err.println(FlagNames.in(String.valueOf(line)));
    }
  }

  private Console() {}

  /**
   * Sends results to a stream. Unlike {@code System.out}, it reports a closed pipe or a full disk.
   */
  static void own(OutputStream stream) {
    out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8), 1 << 16);
    System.setErr(new Messages(System.err));
    progress = new ProgressLine(Boolean.getBoolean("stance.progressBar"));
  }

  /** Returns standard output, which is flushed when the command ends. */
  static Writer out() {
    return out;
  }

  /** Runs work whose results go to a text file, which appears if it ends well. */
  static void toText(Path file, Runnable work) {
    Writer usual = out;
    try {
      OutputGuard.writeTable(
          file,
          text -> {
            out = text;
            work.run();
          });
    } finally {
      out = usual;
    }
  }

  static void println(Object result) {
    progress.end();
    try {
      out.write(result + "\n");
    } catch (IOException e) {
      throw new StanceException("cannot write the result: " + e.getMessage(), e);
    }
  }

  static void flush() {
    progress.end();
    try {
      out.flush();
    } catch (IOException e) {
      throw new StanceException("cannot write the result: " + e.getMessage(), e);
    }
  }

  static void warn(String message) {
    progress.end();
    System.err.println("stance: " + message);
  }

  static Progress progress() {
    return progress;
  }

  static void endProgress() {
    progress.end();
  }

  /** Tells whether a person is reading standard output. Java alone cannot tell on every version. */
  static boolean isTerminal() {
    return Boolean.getBoolean("stance.terminal");
  }
}
