package io.github.stancekit.internal.checkpoint;

import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import io.github.stancekit.internal.runtime.LoadFailure;
import io.github.stancekit.internal.runtime.Natives;
import io.github.stancekit.internal.runtime.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;

/**
 * Hugging Face's tokenizer, through the bare bindings in DJL's jar. DJL's own wrapper would bring
 * its engine registry, its telemetry, Gson and JNA to every prediction.
 */
final class NativeTokenizer implements AutoCloseable {
  private static final TokenizersLibrary LIBRARY = TokenizersLibrary.LIB;

  private static boolean loaded;

  /** A sequence with its special tokens, each of which has a 1 in {@code special}. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Template(long[] ids, long[] types, long[] special, String[] tokens) {}

  private final AtomicLong handle;

  /** Takes the text of a {@code tokenizer.json}, after {@link #load}. */
  NativeTokenizer(String json) {
    handle =
        new AtomicLong(
            Natives.call(
                () -> {
                  long tokenizer = LIBRARY.createTokenizerFromString(json);
                  LIBRARY.disableTruncation(tokenizer);
                  LIBRARY.disablePadding(tokenizer);
                  return tokenizer;
                }));
  }

  /** Unpacks and loads this platform's library, the first time only. */
  static synchronized void load() {
    if (loaded) {
      return;
    }
    String name = System.mapLibraryName("tokenizers");
    String chosen = System.getProperty("DJL_CACHE_DIR", System.getenv("DJL_CACHE_DIR"));
    String parent =
        chosen == null || chosen.isBlank() ? System.getProperty("java.io.tmpdir") : chosen;
    try (InputStream packed =
            TokenizersLibrary.class.getResourceAsStream(
                "/native/lib/" + platform() + "/cpu/" + name);
        Scratch scratch = Scratch.in(Path.of(parent))) {
      if (packed == null) {
        throw new UnsatisfiedLinkError("its jar has no build for " + platform());
      }
      Path file = scratch.folder().resolve(name).toAbsolutePath();
      Files.copy(packed, file);
      Natives.run(() -> System.load(file.toString()));
      loaded = true;
    } catch (IOException | UnsatisfiedLinkError e) {
      throw LoadFailure.of("the tokenizer", e);
    }
  }

  private static String platform() {
    String system = System.getProperty("os.name");
    return (system.startsWith("Win") ? "win" : system.startsWith("Mac") ? "osx" : "linux")
        + "-"
        + System.getProperty("os.arch").replace("amd64", "x86_64");
  }

  /** Returns a text's ids, with no special token around them. */
  long[] ids(String text) {
    return read(tokenizer -> LIBRARY.encode(tokenizer, text, false), LIBRARY::getTokenIds);
  }

  Template template(String text) {
    return read(tokenizer -> LIBRARY.encode(tokenizer, text, true), NativeTokenizer::templateOf);
  }

  Template template(String first, String second) {
    return read(
        tokenizer -> LIBRARY.encodeDual(tokenizer, first, second, true),
        NativeTokenizer::templateOf);
  }

  private static Template templateOf(long encoding) {
    return new Template(
        LIBRARY.getTokenIds(encoding),
        LIBRARY.getTypeIds(encoding),
        LIBRARY.getSpecialTokenMask(encoding),
        LIBRARY.getTokens(encoding));
  }

  private <T> T read(LongUnaryOperator encode, LongFunction<T> read) {
    long tokenizer = handle.get();
    if (tokenizer == 0) {
      throw new IllegalStateException("the tokenizer is closed");
    }
    return Natives.call(
        () -> {
          long encoding = encode.applyAsLong(tokenizer);
          try {
            return read.apply(encoding);
          } finally {
            LIBRARY.deleteEncoding(encoding);
          }
        });
  }

  @Override
  public void close() {
    long tokenizer = handle.getAndSet(0);
    if (tokenizer != 0) {
      Natives.run(() -> LIBRARY.deleteTokenizer(tokenizer));
    }
  }
}
